package pdf

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
)

// withTrueCharacters rewrites the map from a font's codes to characters, by which a PDF is searched and copied from.
// The library's maps each code to itself, which is wrong where codes stand in for characters above U+FFFF.
func withTrueCharacters(file []byte, font embeddedFont) []byte {
	const lengthKey, mostInBlock = "<</Length ", 100
	name := bytes.LastIndex(file, []byte("/Subtype /CIDFontType2\n/BaseFont /utf8"+font.family+"\n"))
	if len(font.codes) == 0 || name < 0 {
		return file
	}
	from := name + bytes.Index(file[name:], []byte(lengthKey))
	to := from + bytes.Index(file[from:], []byte("\nendstream"))
	_, old, _ := bytes.Cut(file[from:to], []byte("stream\n"))
	head, rest, _ := bytes.Cut(old, []byte("1 beginbfrange\n"))
	_, tail, _ := bytes.Cut(rest, []byte("endbfrange\n"))
	stream := slices.Clone(head)
	for block := range slices.Chunk(font.chars, mostInBlock) {
		stream = fmt.Appendf(stream, "%d beginbfchar\n", len(block))
		for _, char := range block {
			stream = fmt.Appendf(stream, "<%04X> <%X>\n", font.code(char), textString(string(char))[2:])
		}
		stream = append(stream, "endbfchar\n"...)
	}
	stream = append(stream, tail...)
	return spliced(file, from, to, fmt.Appendf(nil, "%s%d>>\nstream\n%s", lengthKey, len(stream), stream))
}

// spliced replaces some bytes of an object, and corrects the offsets of all that follows.
func spliced(file []byte, from, to int, with []byte) []byte {
	const digits, pointerKey = 10, "startxref\n"
	moved := len(with) - (to - from)
	file = slices.Concat(file[:from], with, file[to:])
	table := bytes.LastIndex(file, []byte("\nxref\n")) + 1
	for entry := range bytes.Lines(file[table:]) {
		if offset, _ := strconv.Atoi(string(entry[:min(len(entry), digits)])); bytes.HasSuffix(entry, []byte(" n \n")) && offset > from {
			copy(entry, fmt.Sprintf("%0*d", digits, offset+moved))
		}
	}
	return fmt.Appendf(file[:bytes.LastIndex(file, []byte(pointerKey))], "%s%d\n%%%%EOF\n", pointerKey, table)
}
