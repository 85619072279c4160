// Package fonts reads TrueType faces, measures characters, finds a face that has each one, and cuts a face down for embedding.
package fonts

import (
	"encoding/binary"
	"errors"
	"fmt"
	"strings"

	"golang.org/x/image/font/sfnt"
)

// Em is a width in thousandths of the type size, as in a PDF. Whole numbers make every machine measure alike.
type Em int64

// LastChar is the highest character that the PDF writer can print.
const LastChar = 0xFFFD

const absent = -1

// Face is one TrueType font. It is safe for concurrent use.
type Face struct {
	name       string
	font       *sfnt.Font
	tables     map[string][]byte
	glyphCount int
	latin      [256]Em // the commonest advances, or absent
	quotes     Quotes
	variants   *[Straight + 1]*Face
}

// Offsets of the fields that are read or rewritten.
const (
	headLocaFormat  = 50
	hheaMetricCount = 34
	maxpGlyphCount  = 4
	os2Embedding    = 8
)

var errDamaged = errors.New("it is damaged")

// Parse reads a TrueType file, which it keeps and never changes. Its error completes "the font can't be used: ".
func Parse(ttf []byte) (*Face, error) {
	face, err := open(ttf)
	if err != nil {
		return nil, err
	}
	const restricted, usage, bitmapOnly = 0x0002, 0x000F, 0x0200
	if os2 := face.tables["OS/2"]; len(os2) >= os2Embedding+2 {
		if flags := u16(os2, os2Embedding); flags&usage == restricted || flags&bitmapOnly != 0 {
			return nil, errors.New("its licence forbids embedding it in a PDF")
		}
	}
	for glyph := range face.glyphCount {
		budget := maxParts
		if !face.intact(glyph, &budget) {
			return nil, errDamaged
		}
	}
	return face, nil
}

// open reads a file without examining each outline, which the built-in faces don't need.
func open(ttf []byte) (*Face, error) {
	tables, err := readTables(ttf)
	if err != nil {
		return nil, err
	}
	font, err := sfnt.Parse(ttf)
	if err != nil {
		return nil, fmt.Errorf("%w (%s)", errDamaged, strings.TrimPrefix(err.Error(), "sfnt: "))
	}
	face := &Face{font: font, tables: tables, glyphCount: font.NumGlyphs()}
	if !face.complete() {
		return nil, errDamaged
	}
	face.name, _ = font.Name(nil, sfnt.NameIDPostScript) // a face needs no name to print
	face.addQuoteVariants()
	return face, nil
}

func readTables(ttf []byte) (map[string][]byte, error) {
	const headerSize, recordSize = 12, 16
	switch string(ttf[:min(4, len(ttf))]) {
	case "\x00\x01\x00\x00", "true":
	case "OTTO":
		return nil, errors.New("it is an OpenType font with PostScript outlines, not TrueType")
	case "ttcf":
		return nil, errors.New("it is a collection of several fonts")
	case "wOFF", "wOF2":
		return nil, errors.New("it is a web font, not TrueType")
	default:
		return nil, errors.New("it is not a TrueType file")
	}
	if len(ttf) < headerSize || len(ttf) < headerSize+recordSize*u16(ttf, 4) {
		return nil, errDamaged
	}
	tables := map[string][]byte{}
	for i := range u16(ttf, 4) {
		record := ttf[headerSize+recordSize*i:]
		start, size := u32(record, 8), u32(record, 12)
		if start+size > int64(len(ttf)) {
			return nil, errDamaged
		}
		tables[string(record[:4])] = ttf[start : start+size : start+size]
	}
	if tables["glyf"] == nil {
		return nil, errors.New("it has no TrueType outlines")
	}
	return tables, nil
}

// complete reports that the tables are long enough to be read for any glyph.
func (f *Face) complete() bool {
	if len(f.tables["head"]) < 54 || len(f.tables["hhea"]) < 36 || len(f.tables["maxp"]) < 32 || f.glyphCount == 0 {
		return false
	}
	metrics := u16(f.tables["hhea"], hheaMetricCount)
	return metrics > 0 && len(f.tables["hmtx"]) >= 4*metrics && len(f.tables["loca"]) >= (f.glyphCount+1)*f.locaSize()
}

// Name returns the face's PostScript name, which may be empty.
func (f *Face) Name() string { return f.name }

// Advance returns the width of a character, and whether the face has it.
func (f *Face) Advance(char rune) (Em, bool) {
	var width Em
	if int(char) < len(f.latin) {
		width = f.latin[char]
	} else {
		width = f.measure(char)
	}
	return max(width, 0), width != absent
}

func (f *Face) measure(char rune) Em {
	glyph := f.glyph(char)
	if glyph == 0 {
		return absent
	}
	advance, _ := f.metrics(glyph)
	perEm := Em(f.font.UnitsPerEm())
	return (Em(advance)*1000 + perEm/2) / perEm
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
	if err != nil || char > LastChar || int(glyph) >= f.glyphCount {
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
