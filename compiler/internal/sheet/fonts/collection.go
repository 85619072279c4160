package fonts

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/image/font/sfnt"

	"github.com/tablec/tablec/compiler/internal/base/diag"
)

// maxMembers bounds the faces that are looked at in a collection. The largest in common use has about 500.
const maxMembers = 1000

// member is one face of a font file, which has only one unless it is a collection.
type member struct {
	font   *sfnt.Font
	tables map[string][]byte
}

// Parse reads a TrueType or OpenType file, which it keeps and never changes, and returns its first face.
// Its error completes "the font can't be used: ".
func Parse(file []byte) (*Face, error) {
	faces, err := ParseFamily(file, "", 0)
	return faces[0], err
}

// ParseFamily returns the face of a file that is to serve for a style. From a collection it takes the family of a name,
// or the first for "", and also returns the other styles that the family has.
func ParseFamily(file []byte, family string, style Style) (faces [Bold + Italic + 1]*Face, err error) {
	all, err := members(file)
	if err != nil {
		return faces, err
	}
	if len(all) > 1 {
		all, err = ofFamily(all, family)
		if err != nil {
			return faces, err
		}
	}
	chosen := max(slices.IndexFunc(all, func(m member) bool { return m.style() == style }), 0)
	faces[style], err = all[chosen].embeddable()
	for i, m := range all {
		if err == nil && i != chosen && faces[m.style()] == nil {
			faces[m.style()], _ = m.embeddable() // a style that can't be used is imitated
		}
	}
	return faces, err
}

func ofFamily(all []member, family string) ([]member, error) {
	if family == "" {
		family = all[0].family()
	}
	var found []member
	var names []string
	for _, m := range all {
		name := m.family()
		if strings.EqualFold(name, family) {
			found = append(found, m)
		} else if !slices.Contains(names, diag.Quote(name)) {
			names = append(names, diag.Quote(name))
		}
	}
	if found == nil {
		return nil, fmt.Errorf("its file has no family %s, only %s", diag.Quote(family), diag.Join(names[:min(len(names), 12)], "and"))
	}
	return found, nil
}

func (m member) family() string {
	name, _ := m.font.Name(nil, sfnt.NameIDFamily) // a face needs no name to print
	return name
}

// style reads the flags of the head table, whose bits for bold and italic are those of a Style.
func (m member) style() Style {
	if head := m.tables["head"]; len(head) >= headStyle+2 {
		return Style(u16(head, headStyle)) & (Bold | Italic)
	}
	return 0
}

func members(file []byte) ([]member, error) {
	const countAt, offsetsAt = 8, 12
	offsets := []int64{0}
	switch string(file[:min(4, len(file))]) {
	case "\x00\x01\x00\x00", "true", "OTTO":
	case "ttcf":
		if len(file) < offsetsAt || u32(file, countAt) == 0 || offsetsAt+4*u32(file, countAt) > int64(len(file)) {
			return nil, errDamaged
		}
		offsets = make([]int64, min(u32(file, countAt), maxMembers))
		for i := range offsets {
			offsets[i] = u32(file, offsetsAt+4*i)
		}
	case "wOFF", "wOF2":
		return nil, errors.New("it is a web font, not TrueType or OpenType")
	default:
		return nil, errors.New("it is not a TrueType or OpenType file")
	}
	all := make([]member, len(offsets))
	for i, offset := range offsets {
		tables, err := readTables(file, offset)
		if err != nil {
			return nil, err
		}
		all[i].tables = tables
	}
	collection, err := sfnt.ParseCollection(file)
	for i := 0; err == nil && i < len(all); i++ {
		all[i].font, err = collection.Font(i)
	}
	if err != nil {
		return nil, fmt.Errorf("%w (%s)", errDamaged, strings.TrimPrefix(err.Error(), "sfnt: "))
	}
	return all, nil
}

// readTables reads the directory of one face, which starts at an offset.
func readTables(file []byte, offset int64) (map[string][]byte, error) {
	const headerSize, recordSize = 12, 16
	directory := file[min(offset, int64(len(file))):]
	if len(directory) < headerSize || len(directory) < headerSize+recordSize*u16(directory, 4) {
		return nil, errDamaged
	}
	tables := map[string][]byte{}
	for i := range u16(directory, 4) {
		record := directory[headerSize+recordSize*i:]
		start, size := u32(record, 8), u32(record, 12)
		if start+size > int64(len(file)) {
			return nil, errDamaged
		}
		tables[string(record[:4])] = file[start : start+size : start+size]
	}
	switch {
	case tables["glyf"] != nil || tables["CFF "] != nil:
		return tables, nil
	case tables["CFF2"] != nil:
		return nil, errors.New("it is a variable font with PostScript outlines; one of its fixed weights would do")
	}
	return nil, errors.New("it has only pictures of its characters, and no outlines")
}
