package fonts_test

import (
	"fmt"
	"testing"

	"golang.org/x/image/font/sfnt"

	"github.com/tablec/tablec/compiler/internal/sheet/fonts"
)

func TestQuotesTakeTheGlyphsOfCurlyOnes(t *testing.T) {
	face := new(fonts.Family).First(fonts.Display).Face
	outline := func(f *fonts.Face, char rune) string {
		subset, err := f.Subset([]rune{char})
		if err != nil {
			t.Fatal(err)
		}
		font, err := sfnt.Parse(subset)
		if err != nil {
			t.Fatal(err)
		}
		segments, err := font.LoadGlyph(nil, 1, 1000, nil)
		if err != nil {
			t.Fatal(err)
		}
		return fmt.Sprint(segments)
	}
	for _, c := range []struct {
		quotes       fonts.Quotes
		typed, curly rune
	}{{fonts.Closing, '\'', '’'}, {fonts.Closing, '"', '”'}, {fonts.Opening, '\'', '‘'}, {fonts.Opening, '"', '“'}} {
		variant, curly := face.With(c.quotes), outline(face, c.curly)
		if outline(variant, c.typed) != curly || outline(face.With(fonts.Straight), c.typed) == curly {
			t.Errorf("%c is not drawn as %c", c.typed, c.curly)
		}
		got, _ := variant.Advance(c.typed)
		if want, _ := face.Advance(c.curly); got != want {
			t.Errorf("%c is %d wide, and %c is %d", c.typed, got, c.curly, want)
		}
	}
}
