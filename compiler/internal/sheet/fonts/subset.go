package fonts

import (
	"cmp"
	"encoding/binary"
	"errors"
	"maps"
	"math"
	"math/bits"
	"slices"
)

// lastCode is the highest character that the PDF library can print.
const lastCode = 0xFFFD

// Codes gives each character above U+FFFD a stand-in below it that is not among the characters, which are in rising order.
// It takes them from the top of the private use area down.
func Codes(chars []rune) map[rune]rune {
	const top, firstSurrogate, lastSurrogate = 0xF8FF, 0xD800, 0xDFFF
	codes, code := map[rune]rune{}, rune(top)
	for _, char := range chars {
		for char > lastCode && codes[char] == 0 && code > 0 {
			if _, taken := slices.BinarySearch(chars, code); !taken && (code < firstSurrogate || code > lastSurrogate) {
				codes[char] = code
			}
			code--
		}
	}
	return codes
}

// Subset returns a new TrueType file with only the given characters, which are in rising order, under their Codes.
// The PDF library spends time on every glyph that it is handed, and trusts every byte; this file is small and sound.
// It is for that library to read, which fills in the checksums.
func (f *Face) Subset(chars []rune) ([]byte, error) {
	glyphs := []int{0} // the old index of each new glyph
	codes, byCode := Codes(chars), map[rune]rune{}
	for _, char := range chars {
		byCode[cmp.Or(codes[char], char)] = char
	}
	chars = slices.Sorted(maps.Keys(byCode))
	for _, code := range chars {
		glyphs = append(glyphs, f.glyph(byCode[code]))
	}
	var glyf, loca, hmtx []byte
	renumbered := map[int]int{}
	for i := 0; i < len(glyphs); i++ { // glyphs grows as parts are found
		start := len(glyf)
		advance, bearing := f.metrics(glyphs[i])
		var outline []byte
		if f.isPostScript() {
			outline, bearing = f.converted(glyphs[i])
		} else {
			outline, _ = f.outline(glyphs[i])
		}
		offsets, _ := parts(outline)
		glyf = pad(append(glyf, outline...))
		for _, at := range offsets {
			part := u16(outline, at)
			if renumbered[part] == 0 {
				renumbered[part] = len(glyphs)
				glyphs = append(glyphs, part)
			}
			binary.BigEndian.PutUint16(glyf[start+at:], uint16(renumbered[part]))
		}
		hmtx = append16(hmtx, advance, bearing)
		loca = binary.BigEndian.AppendUint32(loca, uint32(start))
	}
	if len(glyphs) > math.MaxUint16 || len(chars) > 0 && chars[len(chars)-1] > lastCode {
		return nil, errors.New("too many different characters in one font")
	}
	limits := f.tables["maxp"]
	if f.isPostScript() {
		limits = convertedLimits()
	}
	tables := map[string][]byte{
		"cmap": characterMap(chars),
		"glyf": glyf,
		"head": with16(f.tables["head"], headLocaFormat, 1, 0),              // long offsets; the only format of outlines
		"hhea": with16(f.tables["hhea"], hheaMetricCount-2, 0, len(glyphs)), // the only format of metrics; their count
		"hmtx": hmtx,
		"loca": binary.BigEndian.AppendUint32(loca, uint32(len(glyf))),
		"maxp": with16(limits, maxpGlyphCount, len(glyphs)),
		"name": append16(nil, 0, 0, 6),
		"post": with16(make([]byte, 32), 0, 3),
	}
	for _, hints := range []string{"cvt ", "fpgm", "prep"} {
		if table := f.tables[hints]; table != nil {
			tables[hints] = table
		}
	}
	return assemble(tables), nil
}

// characterMap returns a cmap table, in format 4, that gives the nth character glyph n+1.
func characterMap(chars []rune) []byte {
	var starts, ends, deltas []int
	for i, char := range chars {
		if i > 0 && char == chars[i-1]+1 {
			ends[len(ends)-1]++
			continue
		}
		starts, ends, deltas = append(starts, int(char)), append(ends, int(char)), append(deltas, i+1-int(char))
	}
	starts, ends, deltas = append(starts, 0xFFFF), append(ends, 0xFFFF), append(deltas, 1)
	const windows, unicode, offset, format = 3, 1, 12, 4
	count := len(starts)
	cmap := append16(nil, 0, 1, windows, unicode, 0, offset, format, 16+8*count, 0, 2*count)
	cmap = append16(cmap, searchHints(count, 2)...)
	return append16(cmap, slices.Concat(ends, []int{0}, starts, deltas, make([]int, count))...)
}

// searchHints returns the three numbers that precede a sorted array of count entries.
func searchHints(count, entrySize int) []int {
	log := bits.Len(uint(count)) - 1
	return []int{entrySize << log, log, entrySize*count - entrySize<<log}
}

func assemble(tables map[string][]byte) []byte {
	file := append16(nil, 1, 0, len(tables))
	file = append16(file, searchHints(len(tables), 16)...)
	var body []byte
	for _, tag := range slices.Sorted(maps.Keys(tables)) {
		file = append16(append(file, tag...), 0, 0)
		file = binary.BigEndian.AppendUint32(file, uint32(12+16*len(tables)+len(body)))
		file = binary.BigEndian.AppendUint32(file, uint32(len(tables[tag])))
		body = pad(append(body, tables[tag]...))
	}
	return append(file, body...)
}

func pad(data []byte) []byte { return append(data, make([]byte, -len(data)&3)...) }

func append16(data []byte, values ...int) []byte {
	for _, value := range values {
		data = binary.BigEndian.AppendUint16(data, uint16(value))
	}
	return data
}

// with16 returns a copy of a table with neighbouring fields changed.
func with16(table []byte, at int, values ...int) []byte {
	table = slices.Clone(table)
	copy(table[at:], append16(nil, values...))
	return table
}
