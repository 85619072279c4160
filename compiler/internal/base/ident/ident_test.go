package ident

import "testing"

func TestOf(t *testing.T) {
	for name, want := range map[string]string{
		"Plate + shield": "plate_shield", "Cost (gp)": "cost_gp", "Sword -1": "sword_minus_1", "Sword +1": "sword_plus_1", "Sword −1": "sword_minus_1",
		"+1": "plus_1", "Épée": "épée", "E\u0301pe\u0301e": "épée", "1-4": "1_4", "F-16": "f_16", "(+2)": "plus_2", "__a__b_": "a_b", "???": "", "Bär": "bär",
		"ДУБ": "дуб", "\xff-1": "minus_1",
	} {
		if got := Of(name); got != want || Of(got) != got {
			t.Errorf("Of(%q) = %q, want %q", name, got, want)
		}
	}
}

func TestIsDice(t *testing.T) {
	for id, want := range map[string]bool{"d": true, "d6": true, "2d6": true, "df": true, "4d6kh3": true, "d6_table": false, "dk": false, "dex": false, "2": false} {
		if IsDice(id) != want {
			t.Errorf("IsDice(%q) is not %v", id, want)
		}
	}
}

func TestNearest(t *testing.T) {
	known := []string{"rows", "roll", "Plate + shield", "columns", "ac"}
	for word, want := range map[string]string{"rolll": "roll", "rwos": "rows", "COLUMS": "columns", "shield": "Plate + shield", "zebra": "", "x": ""} {
		if got := Nearest(word, known); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", word, got, want)
		}
	}
}
