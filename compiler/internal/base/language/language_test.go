package language

import (
	"maps"
	"slices"
	"testing"
)

func TestEveryLanguageHasEveryWordWithItsBlanks(t *testing.T) {
	if got, want := Codes(), []string{"de", "en", "es", "fr", "it", "ja", "pl", "pt", "ru"}; !slices.Equal(got, want) {
		t.Fatalf("the languages are %v", got)
	}
	for _, code := range Codes() {
		l := load(code)
		if keys := slices.Sorted(maps.Keys(l.words)); !slices.Equal(keys, Keys()) {
			t.Errorf("%s has the keys %v", code, keys)
			continue
		}
		for _, key := range Keys() {
			for _, spelling := range l.spellings(key) {
				if want := Blanks(english().words[key]); spelling == "" || !slices.Equal(Blanks(spelling), want) {
					t.Errorf("%s.%s is %q, and needs the blanks %v", code, key, spelling, want)
				}
			}
		}
	}
}

func TestWhatIsPrintedCanBeTyped(t *testing.T) {
	for _, code := range slices.DeleteFunc(Codes(), func(code string) bool { return code == "en" }) {
		l, _ := Named(code)
		for _, c := range [][2]string{
			{l.ReadRanges(l.Word("or_less", "n", "-2")), "-2 or less"},
			{l.ReadRanges(l.Word("or_more", "n", "13")), "13 or more"},
			{l.ReadRanges(l.Word("from_to", "low", "-3", "high", "+5")), "-3 to +5"},
			{l.Read(l.Number("1-in-6")), "1 in 6"},
			{l.Read(l.Number("3.5")), "3.5"},
			{l.Read(l.Word("yes")), "yes"},
			{l.Read(l.Word("no")), "no"},
			{digitsOf(l.ReadRanges(l.Grouped("1234567"))), "1234567"},
		} {
			if c[0] != c[1] {
				t.Errorf("%s: read %q, want %q", code, c[0], c[1])
			}
		}
	}
}

func TestReading(t *testing.T) {
	for _, c := range []struct{ code, kind, typed, want string }{
		{"de", "ranges", "von 3 bis 5", "3 to 5"},
		{"de", "ranges", "bis 3", "3 or less"},
		{"de", "ranges", "1,3", "1,3"},
		{"de", "ranges", "1.001-2.000", "1001-2000"},
		{"de", "ranges", "3 or less", "3 or less"},
		{"fr", "ranges", "de 1 001 à 2 000", "1001 to 2000"},
		{"ru", "ranges", "от 12", "12 or more"},
		{"ja", "ranges", "３～５", "3 to 5"},
		{"de", "cell", "1,500", "1.500"},
		{"de", "cell", "1.500", "1,500"},
		{"de", "cell", "1.5", "1.5"},
		{"de", "cell", "1.234,5", "1234.5"},
		{"de", "cell", "1,000,000", "1,000,000"},
		{"de", "cell", "1,5:1 oder mehr", "1.5:1 or more"},
		{"de", "cell", "2w6+W4", "2d6+d4"},
		{"pl", "dice", "4k6k3 + K%", "4d6k3 + d%"},
		{"ru", "dice", "2к6+Д4", " 2d6+ d4"},
		{"ja", "dice", "２Ｄ６＋１", "2d6+1"},
		{"de", "dice", "w6_tafel[W6] == 'W6' and x.w2", "w6_tafel[d6] == 'W6' and x.w2"},
	} {
		l, _ := Named(c.code)
		read := map[string]func(string) string{"ranges": l.ReadRanges, "cell": l.Read, "dice": l.ReadDice}[c.kind]
		if got := read(c.typed); got != c.want {
			t.Errorf("%s %q is read as %q, want %q", c.code, c.typed, got, c.want)
		}
	}
}
