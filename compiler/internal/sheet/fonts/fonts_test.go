package fonts_test

import (
	"bytes"
	"reflect"
	"slices"
	"strings"
	"testing"

	"codeberg.org/go-fonts/dejavu/dejavusans"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"github.com/tablec/tablec/compiler/internal/sheet/fonts"
)

func TestAdvances(t *testing.T) {
	// Liberation Sans has the widths of Helvetica, whose figures are all alike.
	face := new(fonts.Family).First(0).Face
	for char, want := range map[rune]fonts.Em{' ': 278, '0': 556, '1': 556, 'W': 944, 'é': 556, '—': 1000} {
		if got, ok := face.Advance(char); got != want || !ok {
			t.Errorf("%q is %d wide, want %d", char, got, want)
		}
	}
}

func TestEveryStyleFindsAFont(t *testing.T) {
	var family fonts.Family
	for style := range 2 * fonts.Display {
		if _, ok := family.First(style).Face.Advance('a'); !ok {
			t.Errorf("style %b has no letters", style)
		}
		for _, char := range "éΩж½⅔″≥−→†✓★⚀⚔☠" + string(fonts.StandIn) {
			if _, ok := family.Fallback(style, char); !ok {
				t.Errorf("style %b lacks %c", style, char)
			}
		}
		for _, char := range "龍🐉" {
			if _, ok := family.Fallback(style, char); ok {
				t.Errorf("style %b claims %c", style, char)
			}
		}
	}
}

func outlineOf(t *testing.T, ttf []byte, char rune) sfnt.Segments {
	t.Helper()
	font, err := sfnt.Parse(ttf)
	if err != nil {
		t.Fatal(err)
	}
	glyph, _ := font.GlyphIndex(nil, char)
	outline, err := font.LoadGlyph(nil, glyph, fixed.I(1000), nil)
	if err != nil {
		t.Fatal(err)
	}
	return outline
}

func TestSubsetKeepsOutlinesAndWidths(t *testing.T) {
	chars := []rune(" abcz½éǻΩ⅔⚔") // ǻ is built of parts that are built of parts
	original := slices.Clone(dejavusans.TTF)
	face, err := fonts.Parse(original)
	if err != nil {
		t.Fatal(err)
	}
	subset, err := face.Subset(chars)
	if err != nil || len(subset) > 10_000 || !bytes.Equal(original, dejavusans.TTF) {
		t.Fatalf("%d bytes, error %v, or the original was written to", len(subset), err)
	}
	cut, err := fonts.Parse(subset)
	if err != nil {
		t.Fatal(err)
	}
	for _, char := range chars {
		want, _ := face.Advance(char)
		if got, _ := cut.Advance(char); got != want || !reflect.DeepEqual(outlineOf(t, subset, char), outlineOf(t, original, char)) {
			t.Errorf("%q differs in the subset", char)
		}
	}
	if _, ok := cut.Advance('d'); ok {
		t.Error("the subset has d")
	}
}

func TestParseSaysWhatIsWrong(t *testing.T) {
	restricted := slices.Clone(goregular.TTF)
	record := restricted[bytes.Index(restricted, []byte("OS/2")):]
	restricted[int(record[10])<<8+int(record[11])+9] = 2
	for want, file := range map[string][]byte{
		"not a TrueType": nil,
		"is damaged":     []byte("ttcf...."),
		"web font":       []byte("wOF2...."),
		"damaged":        goregular.TTF[:len(goregular.TTF)/2],
		"licence":        restricted,
	} {
		if _, err := fonts.Parse(file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want one with %q", err, want)
		}
	}
}

// FuzzParse holds that whatever Parse accepts can be measured and cut down.
func FuzzParse(f *testing.F) {
	chars := []rune(" aéǻ")
	whole, _ := fonts.Parse(dejavusans.TTF)
	seed, _ := whole.Subset(chars)
	f.Add(seed)
	f.Fuzz(func(t *testing.T, file []byte) {
		face, err := fonts.Parse(file)
		if err != nil {
			return
		}
		face.Advance('ǻ')
		if subset, err := face.Subset(chars); err != nil || len(subset) == 0 {
			t.Errorf("no subset: %v", err)
		}
	})
}

func TestTitlesStayBoldInAFallback(t *testing.T) {
	if font, ok := new(fonts.Family).Fallback(fonts.Display, 'a'); !ok || font.Face.Name() != "LiberationSans-Bold" {
		t.Errorf("a title falls back to %s", font.Face.Name())
	}
}
