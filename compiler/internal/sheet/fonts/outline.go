package fonts

// maxParts bounds the glyphs that one glyph is built from, so that one built from itself is refused.
const maxParts = 256

const outlineHeader = 10

func (f *Face) locaSize() int {
	if u16(f.tables["head"], headLocaFormat) == 0 {
		return 2
	}
	return 4
}

// outline returns a glyph's entry in the glyf table, which is empty for a space.
func (f *Face) outline(glyph int) (data []byte, ok bool) {
	loca, glyf := f.tables["loca"], f.tables["glyf"]
	var start, end int64
	if f.locaSize() == 2 {
		start, end = 2*int64(u16(loca, 2*glyph)), 2*int64(u16(loca, 2*glyph+2))
	} else {
		start, end = u32(loca, 4*glyph), u32(loca, 4*glyph+4)
	}
	if start > end || end > int64(len(glyf)) || (start < end && end-start < outlineHeader) {
		return nil, false
	}
	return glyf[start:end], true
}

// parts returns where an outline names the other glyphs that it is built from, as é is from e and an accent.
func parts(outline []byte) (offsets []int, ok bool) {
	const wordArgs, oneScale, more, twoScales, matrix = 0x01, 0x08, 0x20, 0x40, 0x80
	if len(outline) == 0 || outline[0] < 0x80 {
		return nil, true
	}
	for at := outlineHeader; at+4 <= len(outline); {
		flags := u16(outline, at)
		offsets = append(offsets, at+2)
		at += 6
		if flags&wordArgs != 0 {
			at += 2
		}
		switch {
		case flags&oneScale != 0:
			at += 2
		case flags&twoScales != 0:
			at += 4
		case flags&matrix != 0:
			at += 8
		}
		if flags&more == 0 {
			return offsets, at <= len(outline)
		}
	}
	return nil, false
}

// intact reports that a glyph and all its parts lie inside the file.
func (f *Face) intact(glyph int, budget *int) bool {
	*budget--
	if *budget < 0 || glyph >= f.glyphCount {
		return false
	}
	outline, ok := f.outline(glyph)
	if !ok {
		return false
	}
	offsets, ok := parts(outline)
	for _, at := range offsets {
		ok = ok && f.intact(u16(outline, at), budget)
	}
	return ok
}
