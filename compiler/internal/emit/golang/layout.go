package golang

import (
	"cmp"
	"math"
	"strings"
	"unicode/utf8"

	"github.com/tablec/tablec/compiler/internal/model"
)

// Tables are the bulk of a large package, and gofmt would take longer over them than all the rest of a build.
// So they are written as gofmt would leave them, with the help of this file.

// arrayRow is a line of an array. It has a key or a remark, or neither.
type arrayRow struct{ key, value, remark string }

// writeRows writes the elements of an array, with their values or remarks lined up, and its closing brace.
func writeRows(out *source, rows []arrayRow) {
	for len(rows) > 0 {
		section := rows[:alignedTogether(rows)]
		rows = rows[len(section):]
		widest := 0
		for _, row := range section {
			widest = max(widest, utf8.RuneCountInString(row.first()))
		}
		for _, row := range section {
			gap := strings.Repeat(" ", widest-utf8.RuneCountInString(row.first()))
			switch {
			case row.key != "":
				out.write("\t", row.key, ": ", gap, row.value, ",\n")
			case row.remark != "":
				out.write("\t", row.value, ",", gap, row.remark, "\n")
			default:
				out.write("\t", row.value, ",\n")
			}
		}
	}
	out.write("}\n")
}

func (r arrayRow) first() string { return cmp.Or(r.key, r.value) }

// alignedTogether counts the first rows that gofmt lines up: it starts afresh at one that is far from the geometric mean of their sizes.
func alignedTogether(rows []arrayRow) int {
	const smallSize, farRatio = 40, 2.5
	sumOfLogs := 0.0
	for i, row := range rows {
		size := len(row.first())
		if i > 0 && max(size, len(rows[i-1].first())) > smallSize {
			ratio := float64(size) / math.Exp(sumOfLogs/float64(i))
			if farRatio*ratio <= 1 || farRatio <= ratio {
				return i
			}
		}
		sumOfLogs += math.Log(float64(size))
	}
	return len(rows)
}

// writeWrapped writes the elements of an array, a few to a line, and its closing brace.
func writeWrapped(out *source, indent string, n, perLine int, element func(int) string) {
	for i := range n {
		if i > 0 {
			out.write(",")
		}
		if n > perLine && i%perLine == 0 {
			out.write("\n\t", indent)
		} else if i > 0 {
			out.write(" ")
		}
		out.write(element(i))
	}
	if n > perLine {
		out.write(",\n", indent)
	}
	out.write("}")
}

// gofmtDoc lays out the comment on a declaration.
func gofmtDoc(doc string) string {
	// A single paragraph stays as it is, but for doubled quotes and the definition of a link.
	if !strings.Contains(doc, "//\n") && !strings.Contains(doc, "''") && !strings.ContainsAny(doc, "`[") {
		return doc
	}
	const declaration = "var _ int\n"
	return strings.TrimSuffix(gofmt(doc + declaration)[1:], declaration)
}

// gofmtBody lays out the statements of a table's function. Most tables differ there only in their own names, so each shape is done once.
// It adds the closing brace.
func (g *generator) gofmtBody(t *model.Table, body string) string {
	named := g.names.tables[t]
	own, blanks := []string{named.row, named.data, named.indexes[t.Key], named.indexes[t.Across]}, []string{"_0", "_1", "_2", "_3"}
	shape := renamedAll(body, own, blanks)
	if g.bodies[shape] == "" {
		const head = "\nfunc _() {\n"
		g.bodies[shape] = strings.TrimPrefix(gofmt(head+shape+"}"), head)
	}
	return renamedAll(g.bodies[shape], blanks, own)
}
