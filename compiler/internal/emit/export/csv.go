package export

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/model"
)

// CSV returns a file, "ID.csv", for each table. A spreadsheet that opens one runs no formula and finds no date.
func CSV(book *model.Book, diags *diag.List) map[string][]byte {
	files := make(map[string][]byte, len(book.Tables))
	for _, table := range book.Tables {
		files[table.ID+".csv"] = csvFile(table)
	}
	warnOfOtherItems(book, "CSV", func(*model.Table) bool { return true }, diags)
	return files
}

func csvFile(table *model.Table) []byte {
	file := bytes.NewBufferString("\uFEFF") // without the mark, Excel does not read UTF-8
	writer := csv.NewWriter(file)
	writer.UseCRLF = true
	if !table.Headless {
		writer.Write(csvHeader(table)) // a Buffer takes every write
	}
	keys, width := make([]string, len(table.Rows)*len(table.Down())), len(table.Down())
	if width > 0 {
		eachRow(table, csvKeys, func(row int, own []string) { copy(keys[row*width:], own) })
	}
	record, headings := make([]string, width+len(table.Rows[0].Cells)), table.Headings
	writeHeadings := func(before int) {
		for ; len(headings) > 0 && headings[0].Before == before; headings = headings[1:] {
			clear(record)
			record[0] = "**" + headings[0].Text + "**"
			writer.Write(record)
		}
	}
	for i, row := range table.Rows {
		writeHeadings(i)
		copy(record, keys[i*width:(i+1)*width])
		for j, cell := range row.Cells {
			record[width+j] = csvCell(cell.Value, table.ColumnOf(j).Type)
		}
		writer.Write(record)
	}
	writeHeadings(len(table.Rows))
	writer.Flush()
	return file.Bytes()
}

func csvHeader(table *model.Table) []string {
	header := slice.Map(table.Down(), axisName)
	if table.Across == nil {
		for i, column := range table.Columns {
			header = append(header, grouped(table.HeadOf(i), column.WithUnit(column.Unit)))
		}
		return slice.Map(header, guard)
	}
	header[len(header)-1] += ` \ ` + axisName(table.Across)
	return append(slice.Map(header, guard), csvKeys(table.Across)...)
}

// grouped puts the heading that a column shares with others before its own.
func grouped(head model.Head, name string) string {
	if head.Group == "" {
		return name
	}
	return head.Group + ": " + name
}

func csvKeys(axis *model.Axis) []string {
	keys := make([]string, len(axis.Keys))
	for i := range keys {
		keys[i] = csvKey(axis, i)
	}
	return keys
}

func axisName(axis *model.Axis) string {
	switch {
	case axis.Kind == model.Rolled:
		return axis.Dice.Text
	case axis.Kind == model.Thresholds && axis.Type.Kind == model.Fraction:
		return axis.WithUnit(axis.Unit) + " (at least)"
	}
	return axis.WithUnit(axis.Unit)
}

func csvKey(axis *model.Axis, at int) string {
	ranges := rangesOf(axis, at)
	switch {
	case ranges == nil && at == 0 && axis.OpenBelow && len(axis.Keys) > 1:
		return "<" + axis.Keys[1].Value.Plain(axis.Type)
	case ranges == nil:
		return csvCell(axis.Keys[at].Value, axis.Type)
	case len(ranges) == 1 && ranges[0].Low == ranges[0].High:
		return csvCell(model.IntValue(ranges[0].Low), axis.Type)
	}
	// A hyphen would start a formula, and the real minus sign does not.
	return guard(strings.ReplaceAll(spellRanges(ranges...), "-", "−"))
}

// largestExact is the last number of 15 digits, which is all that a spreadsheet keeps.
const largestExact = 999_999_999_999_999

func csvCell(v model.Value, t model.Type) string {
	switch {
	case isWhole(v) && -largestExact <= v.N && v.N <= largestExact:
		return v.Plain(t)
	case v.Kind == model.Fraction && t.Chance:
		return fmt.Sprint(v.Rat().Num(), " in ", v.Rat().Denom())
	}
	return guard(v.InText(t))
}

func isWhole(v model.Value) bool { return v.Kind == model.Int || v.Kind == model.Fraction && v.D == 1 }

// guard puts an apostrophe before text that a spreadsheet would run, or turn into a date or another number.
// Such text that has apostrophes already gets one more, so that a reader can always take one off.
func guard(text string) string {
	bare := strings.TrimLeft(text, "'")
	trimmed := strings.TrimSpace(bare)
	if trimmed == "" {
		return text
	}
	runs := strings.ContainsRune("=+-@", rune(trimmed[0])) || strings.ContainsRune("\t\r\n", rune(bare[0]))
	if runs || strings.ContainsAny(trimmed, "0123456789") && convertible().MatchString(trimmed) && !isPlainNumber(trimmed) {
		return "'" + text
	}
	return text
}

// convertible matches text that is only numbers, months and what stands between them in a date or a time.
var convertible = sync.OnceValue(func() *regexp.Regexp {
	const month = `jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?`
	return regexp.MustCompile(`(?i)^(\d|` + month + `)(e[+-]?\d|[\d\s,./:–-]|[ap]m|` + month + `)*$`)
})

// isPlainNumber reports whether text is a whole number that a spreadsheet shows just as it is.
func isPlainNumber(text string) bool {
	return strings.Trim(text, "0123456789") == "" && len(text) <= 15 && (text[0] != '0' || text == "0")
}
