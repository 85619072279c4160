package toml

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/tablec/tablec/compiler/internal/base/source"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// Comments holds the lines to write above an item, or after a row.
type Comments map[*tree.Node][]string

const longestLine = 100 // a longer list is given a line for each item

// WidestPadding is the widest cell that others are padded to, so that one long cell doesn't stretch every row.
const WidestPadding = 48

type writer struct {
	pieces   [][]byte // since one buffer that doubles would take thrice the memory
	comments Comments
}

func (w *writer) write(text string) {
	const piece = 1 << 12
	if n := len(w.pieces); n > 0 && len(text) <= cap(w.pieces[n-1])-len(w.pieces[n-1]) {
		w.pieces[n-1] = append(w.pieces[n-1], text...)
	} else {
		w.pieces = append(w.pieces, append(make([]byte, 0, max(piece, len(text))), text...))
	}
}

// Write returns a document whose fields are [rulebook] and kinds of item as TOML 1.0, laid out as a careful person would type it.
func Write(root *tree.Node, comments Comments) []byte {
	w := writer{comments: comments}
	for _, kind := range root.Fields {
		if kind.Key.Text == "rulebook" {
			w.section(kind.Key.Text, kind.Value)
			continue
		}
		for _, item := range kind.Value.Fields {
			w.section(kind.Key.Text+"."+Key(item.Key.Text), item.Value)
		}
	}
	return slices.Concat(w.pieces...)
}

func (w *writer) section(heading string, node *tree.Node) {
	if w.pieces != nil {
		w.write("\n")
	}
	for _, line := range w.comments[node] {
		w.write(comment(line) + "\n")
	}
	w.write("[" + heading + "]\n")
	for _, field := range node.Fields {
		w.write(Key(field.Key.Text) + " = ")
		switch name, value := field.Key.Text, field.Value; {
		case name == "rows":
			w.rows(value.Items)
		case name == "entries", value.Kind == tree.Array && len(Inline(value)) > longestLine-len(name+" = "):
			w.write("[\n")
			for _, item := range value.Items {
				w.write("  " + Inline(item) + ",\n")
			}
			w.write("]\n")
		case strings.Contains(value.Text, "\n") && fitsLiteralBlock(value.Text):
			w.write("'''\n" + value.Text + "'''\n")
		default:
			w.write(Inline(value) + "\n")
		}
	}
}

// fitsLiteralBlock reports whether text can stand as it is between two ”'.
func fitsLiteralBlock(text string) bool {
	return !strings.Contains(text+"'", "'''") && !strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && isHidden(r) })
}

func (w *writer) rows(rows []*tree.Node) {
	var widths []int
	for _, row := range rows {
		widths = append(widths, make([]int, max(len(row.Items)-len(widths), 0))...)
		for x, cell := range row.Items[:max(len(row.Items)-1, 0)] {
			if width := source.Width(Inline(cell)); width <= WidestPadding {
				widths[x] = max(widths[x], width)
			}
		}
	}
	w.write("[\n")
	for _, row := range rows {
		if row.Kind != tree.Array {
			w.write("  " + Inline(row) + ",\n")
			continue
		}
		w.write("  [")
		for x, cell := range row.Items {
			text := Inline(cell)
			w.write(text)
			if x < len(row.Items)-1 {
				w.write(", " + strings.Repeat(" ", max(widths[x]-source.Width(text), 0)))
			}
		}
		w.write("],")
		for _, line := range w.comments[row] {
			w.write(" " + comment(line))
		}
		w.write("\n")
	}
	w.write("]\n")
}

// Inline spells a value on one line.
func Inline(node *tree.Node) string {
	var parts []string
	switch node.Kind {
	case tree.String:
		return Quote(node.Text)
	case tree.Array:
		for _, item := range node.Items {
			parts = append(parts, Inline(item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case tree.Table:
		for _, field := range node.Fields {
			parts = append(parts, Key(field.Key.Text)+" = "+Inline(field.Value))
		}
		return "{ " + strings.Join(parts, ", ") + " }"
	}
	return node.String()
}

// Key spells a key, in quotes unless TOML 1.0 allows it bare.
func Key(id string) string {
	if id == "" || strings.Trim(id, bareKeyRunes) != "" {
		return Quote(id)
	}
	return id
}

// isHidden reports whether a character would not show as itself in an editor or a terminal.
func isHidden(r rune) bool {
	return unicode.IsControl(r) || r >= '\u2028' && unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp) || r == '\ufeff'
}

// Quote spells a string, in single quotes where they spare the reader backslashes.
func Quote(text string) string {
	if !strings.ContainsFunc(text, isHidden) {
		if !strings.ContainsAny(text, `"\`) {
			return `"` + text + `"`
		}
		if !strings.Contains(text, "'") {
			return "'" + text + "'"
		}
	}
	var quoted strings.Builder
	for _, r := range text {
		switch {
		case r == '"', r == '\\':
			quoted.WriteString(`\` + string(r))
		case r == '\n':
			quoted.WriteString(`\n`)
		case isHidden(r):
			fmt.Fprintf(&quoted, `\u%04X`, r)
		default:
			quoted.WriteRune(r)
		}
	}
	return `"` + quoted.String() + `"`
}

func comment(text string) string {
	return "# " + strings.Map(func(r rune) rune {
		if isHidden(r) {
			return ' '
		}
		return r
	}, text)
}
