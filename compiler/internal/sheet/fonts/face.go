// Package fonts reads TrueType and OpenType faces, measures characters, finds a face that has each one, and cuts a face down for embedding.
package fonts

import (
	"encoding/binary"
	"errors"
	"sync"

	"golang.org/x/image/font/sfnt"
)

// Em is a width in thousandths of the type size, as in a PDF. Whole numbers make every machine measure alike.
type Em int64

const absent = -1

// Face is one font. It is safe for concurrent use.
type Face struct {
	name       string
	font       *sfnt.Font
	tables     map[string][]byte
	glyphCount int
	latin      [256]Em // the commonest advances, or absent
	others     *widthCache
	quotes     Quotes
	variants   *[Straight + 1]*Face
}

// widthCache keeps the other advances, since finding one may take reading its outline.
type widthCache struct {
	sync.Mutex
	widths map[rune]Em
}

// Offsets of the fields that are read or rewritten.
const (
	headStyle       = 44
	headLocaFormat  = 50
	hheaMetricCount = 34
	maxpGlyphCount  = 4
	os2Embedding    = 8
)

var errDamaged = errors.New("it is damaged")

// embeddable returns the face, if it is sound and may go into a PDF.
func (m member) embeddable() (*Face, error) {
	face, err := m.open()
	if err != nil {
		return nil, err
	}
	const restricted, usage, bitmapOnly = 0x0002, 0x000F, 0x0200
	if os2 := face.tables["OS/2"]; len(os2) >= os2Embedding+2 {
		if flags := u16(os2, os2Embedding); flags&usage == restricted || flags&bitmapOnly != 0 {
			return nil, errors.New("its licence forbids embedding it in a PDF")
		}
	}
	if face.isPostScript() { // its outlines are examined as they are used
		return face, nil
	}
	for glyph := range face.glyphCount {
		budget := maxParts
		if !face.intact(glyph, &budget) {
			return nil, errDamaged
		}
	}
	return face, nil
}

// open makes a face without examining each outline, which the built-in faces don't need.
func (m member) open() (*Face, error) {
	face := &Face{font: m.font, tables: m.tables, glyphCount: m.font.NumGlyphs(), others: &widthCache{widths: map[rune]Em{}}}
	if !face.complete() {
		return nil, errDamaged
	}
	face.name, _ = m.font.Name(nil, sfnt.NameIDPostScript) // a face needs no name to print
	face.addQuoteVariants()
	return face, nil
}

// complete reports that the tables are long enough to be read for any glyph.
func (f *Face) complete() bool {
	if len(f.tables["head"]) < 54 || len(f.tables["hhea"]) < 36 || f.glyphCount == 0 {
		return false
	}
	metrics := u16(f.tables["hhea"], hheaMetricCount)
	return metrics > 0 && len(f.tables["hmtx"]) >= 4*metrics &&
		(f.isPostScript() || len(f.tables["maxp"]) >= 32 && len(f.tables["loca"]) >= (f.glyphCount+1)*f.locaSize())
}

// Name returns the face's PostScript name, which may be empty.
func (f *Face) Name() string { return f.name }

// Advance returns the width of a character, and whether the face has it.
func (f *Face) Advance(char rune) (Em, bool) {
	width := f.advance(char)
	return max(width, 0), width != absent
}

func (f *Face) advance(char rune) Em {
	if int(char) < len(f.latin) {
		return f.latin[char]
	}
	f.others.Lock()
	defer f.others.Unlock()
	width, known := f.others.widths[char]
	if !known {
		width = f.measure(char)
		f.others.widths[char] = width
	}
	return width
}

func (f *Face) measure(char rune) Em {
	glyph := f.glyph(char)
	if glyph == 0 || !f.canDraw(glyph, char) {
		return absent
	}
	advance, _ := f.metrics(glyph)
	perEm := Em(f.font.UnitsPerEm())
	return (Em(advance)*1000 + perEm/2) / perEm
}

// canDraw is false for a damaged glyph, and for the empty one that a font of coloured emoji has for each.
func (f *Face) canDraw(glyph int, char rune) bool {
	if f.isPostScript() {
		contours, ok := f.contours(glyph)
		return ok && (len(contours) > 0 || char <= lastCode)
	}
	outline, _ := f.outline(glyph)
	return len(outline) > 0 || char <= lastCode
}

// glyph returns the index of a character's glyph, or 0 for none.
func (f *Face) glyph(char rune) int {
	if glyph := f.index(f.drawnAs(char)); glyph != 0 {
		return glyph
	}
	return f.index(char)
}

func (f *Face) index(char rune) int {
	glyph, err := f.font.GlyphIndex(nil, char)
	if err != nil || int(glyph) >= f.glyphCount {
		return 0
	}
	return int(glyph)
}

// metrics returns a glyph's advance and left side bearing, in the font's units.
func (f *Face) metrics(glyph int) (advance, bearing int) {
	hmtx, full := f.tables["hmtx"], u16(f.tables["hhea"], hheaMetricCount)
	if glyph < full {
		return u16(hmtx, 4*glyph), u16(hmtx, 4*glyph+2)
	}
	if at := 4*full + 2*(glyph-full); at+2 <= len(hmtx) {
		bearing = u16(hmtx, at)
	}
	return u16(hmtx, 4*(full-1)), bearing
}

func u16(data []byte, at int) int   { return int(binary.BigEndian.Uint16(data[at:])) }
func u32(data []byte, at int) int64 { return int64(binary.BigEndian.Uint32(data[at:])) }
