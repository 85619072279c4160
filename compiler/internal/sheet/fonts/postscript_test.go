package fonts

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

const dragon = '🐉'

// archFont returns an OpenType font whose one glyph, for the dragon, is the curve from (100,0) by (100,800) and (900,400)
// to (900,0).
func archFont() []byte {
	const shortInt, moveTo, curveTo, end, charStrings = 28, 21, 8, 14, 17
	numbers := func(values ...int) (code []byte) {
		for _, v := range values {
			code = append16(append(code, shortInt), v)
		}
		return code
	}
	index := func(items ...[]byte) []byte {
		head := append(append16(nil, len(items)), 1, 1)
		for _, item := range items {
			head = append(head, head[len(head)-1]+byte(len(item)))
		}
		return append(head, slices.Concat(items...)...)
	}
	start := func(glyphsAt int) []byte {
		return slices.Concat([]byte{1, 0, 4, 1}, index([]byte("Arch")), index(append(numbers(glyphsAt), charStrings)), []byte{0, 0, 0, 0})
	}
	arch := slices.Concat(numbers(100, 0), []byte{moveTo}, numbers(0, 800, 800, -400, 0, -400), []byte{curveTo, end})
	file := assemble(map[string][]byte{
		"CFF ": append(start(len(start(0))), index([]byte{end}, arch)...),
		"cmap": append16(nil, 0, 1, 3, 10, 0, 12, 12, 0, 0, 28, 0, 0, 0, 1, dragon>>16, dragon&0xFFFF, dragon>>16, dragon&0xFFFF, 0, 1),
		"head": with16(make([]byte, 54), 18, 1000),
		"hhea": with16(make([]byte, 36), hheaMetricCount, 2),
		"hmtx": append16(nil, 500, 0, 950, 100),
		"maxp": append16(nil, 0, 0x5000, 2),
		"name": append16(nil, 0, 0, 6),
		"post": with16(make([]byte, 32), 0, 3),
	})
	return append([]byte("OTTO"), file[4:]...)
}

func TestPostScriptCurvesKeepTheirShape(t *testing.T) {
	face, err := Parse(archFont())
	if err != nil {
		t.Fatal(err)
	}
	if width, ok := face.Advance(dragon); width != 950 || !ok {
		t.Fatalf("the dragon is %d wide", width)
	}
	subset, _ := face.Subset([]rune{dragon})
	cut, err := sfnt.Parse(subset)
	if err != nil {
		t.Fatal(err)
	}
	glyph, _ := cut.GlyphIndex(nil, Codes([]rune{dragon})[dragon])
	segments, _ := cut.LoadGlyph(nil, glyph, fixed.I(1000), nil)
	curves, from := 0, segments[0].Args[0]
	for _, s := range segments[1:] {
		if s.Op != sfnt.SegmentOpQuadTo {
			continue
		}
		// A quarter of the way along is where the error is near its greatest.
		x, y := float64(9*from.X+6*s.Args[0].X+s.Args[1].X)/16/64, -float64(9*from.Y+6*s.Args[0].Y+s.Args[1].Y)/16/64
		nearest := math.Inf(1)
		for u := 0.0; u <= 1; u += 0.0002 {
			v := 1 - u
			nearest = min(nearest, math.Hypot(100*(v*v*v+3*v*v*u)+900*(3*v*u*u+u*u*u)-x, 800*3*v*v*u+400*3*v*u*u-y))
		}
		if nearest > 1.5 {
			t.Errorf("(%.1f, %.1f) is %.1f units off the curve", x, y, nearest)
		}
		curves, from = curves+1, s.Args[1]
	}
	if curves < 2 || from != fixed.P(900, 0) {
		t.Errorf("%d curves end at %v", curves, from)
	}
}

func TestCodesAvoidCharactersInUse(t *testing.T) {
	if codes := Codes([]rune{'a', 0xF8FF, 0x1F0A1, dragon}); len(codes) != 2 || codes[0x1F0A1] != 0xF8FE || codes[dragon] != 0xF8FD {
		t.Errorf("codes are %X", codes)
	}
}

func collection(fonts ...[]byte) []byte {
	file := append(append16([]byte("ttcf"), 1, 0, 0, len(fonts)), make([]byte, 4*len(fonts))...)
	for i, font := range fonts {
		start := len(file)
		binary.BigEndian.PutUint32(file[12+4*i:], uint32(start))
		file = pad(append(file, font...))
		for table := range u16(font, 4) {
			at := start + 12 + 16*table + 8
			binary.BigEndian.PutUint32(file[at:], uint32(u32(file, at))+uint32(start))
		}
	}
	return file
}

func TestCollection(t *testing.T) {
	file := collection(gobold.TTF, gomono.TTF, goregular.TTF)
	faces, err := ParseFamily(file, "", 0)
	if err != nil || faces[0].Name() != "GoRegular" || faces[Bold].Name() != "Go-Bold" || faces[Italic] != nil {
		t.Errorf("the first family: %v", err)
	}
	faces, err = ParseFamily(file, "go mono", 0)
	if err != nil || faces[0].Name() != "GoMono" || faces[Bold] != nil {
		t.Errorf("a family by its name: %v", err)
	}
	if _, err := ParseFamily(file, "Gone", 0); err == nil || !strings.Contains(err.Error(), `only "Go" and "Go Mono"`) {
		t.Errorf("a family that it lacks: %v", err)
	}
	for size := range 80 {
		if _, err := Parse(file[:size]); err == nil {
			t.Errorf("the first %d bytes pass for a font", size)
		}
	}
}
