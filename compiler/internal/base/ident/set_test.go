package ident

import (
	"slices"
	"strings"
	"testing"
)

func setOf(names string) *Set {
	var named []Named
	for name := range strings.SplitSeq(names, "|") {
		name, chosen, _ := strings.Cut(name, "=")
		named = append(named, Named{name, chosen})
	}
	return NewSet(named)
}

func TestSetTellsSignsApart(t *testing.T) {
	for names, want := range map[string]string{
		"DR|DR*|DR+":              "dr dr_star dr_plus",
		"DR*|DR+|DR":              "dr_star dr_plus dr",
		"1/-|-/1":                 "1 dash_slash_1",
		"2*|2|2**":                "2_star 2 2_star_star",
		"Plate + shield|Mail":     "plate_shield mail",
		"Half-elf|Half elf":       "half_elf half_elf",
		"Ogre's|Ogre’s":           "ogre_s ogre_s",
		"DR|DR*|dr *":             "dr dr_star dr_star",
		"DR|DR*|DR star":          "dr dr_star_2 dr_star",
		"*Sleep*|Sleep":           "sleep sleep",
		"–|•|???":                 "dash bullet ",
		"C++|C=c|C#":              "c_plus_plus c c_hash",
		"Sword +1|Sword +1*":      "sword_plus_1 sword_plus_1_star",
		"Hit|Hit☠":                "hit hit_u2620",
		"Rain=wet|Storm=wet|Wet!": "wet wet wet_bang",
	} {
		if got := setOf(names).IDs; !slices.Equal(got, strings.Split(want, " ")) {
			t.Errorf("%s has the ids %q, want %q", names, got, want)
		}
	}
}

func TestSetFindsExactlyFirst(t *testing.T) {
	set := setOf("1/-|-/1|DR*|DR|–=ne|C++=cpp|C|Plate + shield")
	for text, want := range map[string]int{
		"1/-": 0, "1": 0, "-/1": 1, "– / 1": 1, "dash_slash_1": 1, "DR*": 2, "dr*": 2, "dr_star": 2, "**DR**": 3, "dr": 3, "DR+": 3,
		"–": 4, "-": 4, "ne": 4, "c++": 5, "c": 6, "plate shield": 7, "": -1, "DE": -1,
	} {
		if got, found := set.Find(text); found != (want >= 0) || found && got != want {
			t.Errorf("%q finds %d (%v), want %d", text, got, found, want)
		}
	}
}

func TestWithoutEmphasis(t *testing.T) {
	for name, want := range map[string]string{
		"Plate (*bulky*)": "Plate (bulky)", "**Armour**": "Armour", "***A*** or _b c_": "A or b c", "**_A_**": "A", "*Sleep**": "Sleep*",
		"DR*": "", "A*/D*": "", "2*3*4": "", "* and *": "", "*": "", "**": "", "*/*": "", "*A": "", "snake_case_id": "", "*1/*2": "",
	} {
		if got := WithoutEmphasis(name); got != want && (want != "" || got != name) {
			t.Errorf("WithoutEmphasis(%q) = %q", name, got)
		}
	}
}

func TestHasOtherSigns(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"DR*", "DR"}: true, {"DR**", "DR*"}: true, {"-/1", "1/-"}: true, {"1/", "1/-"}: false,
		{"plate shield", "Plate + shield"}: false, {"Half-elf", "Half elf"}: false, {"1–4", "1-4"}: false, {"*Red*", "Red"}: false,
	} {
		if got := HasOtherSigns(pair[0], pair[1]); got != want {
			t.Errorf("HasOtherSigns(%q, %q) = %v", pair[0], pair[1], got)
		}
	}
}
