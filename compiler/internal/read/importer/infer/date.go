package infer

import (
	"strconv"
	"strings"
	"time"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/importer/grid"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
)

const clock = `(?:[ T]\d\d?:\d\d(?::\d\d)?(?: ?[AP]M)?)?$`

var (
	dayAndMonth = grid.Pattern(`^(\d\d?)[-./ ]+(\pL{3,9})\.?(?:[-/ ,]+(\d\d|\d{4}))?$`)
	monthAndDay = grid.Pattern(`^(\pL{3,9})[-./ ]+(\d\d?)(?:[-/ ,]+(\d{4}))?$`)
	yearLast    = grid.Pattern(`^(\d\d?)(?:/(\d\d?)/|\.(\d\d?)\.|-(\d\d?)-)(\d\d|\d{4})` + clock)
	yearFirst   = grid.Pattern(`^(\d{4})[-/.](\d\d?)[-/.](\d\d?)` + clock)
)

// monthNames are the short names that spreadsheets use in the larger European languages.
var monthNames = [...]string{
	" jan january janv ene gen ", " feb february févr fev ", " mar march mrz mär mars mrt ", " apr april avr abr ",
	" may mai mag mei ", " jun june juin giu ", " jul july juil lug ", " aug august août ago ",
	" sep sept september set ", " oct october okt ott out ", " nov november ", " dec december dez déc dic ",
}

func monthOf(name string) int64 {
	for i, names := range monthNames {
		if hasWord(names, name) {
			return int64(i + 1)
		}
	}
	return 0
}

func whole(digits string) int64 {
	n, _ := strconv.ParseInt(digits, 10, 64)
	return n
}

// readDate reads text as a date that was typed as a range: 3-4 becomes 04-Mar or 03/04/2024, and 11-50 becomes Nov-50.
func readDate(text string, k *key) bool {
	var a, b, year int64
	if m := dayAndMonth().FindStringSubmatch(text); m != nil {
		a, b, year = whole(m[1]), monthOf(m[2]), whole(m[3])
	} else if m := monthAndDay().FindStringSubmatch(text); m != nil {
		a, b, year = monthOf(m[1]), whole(m[2]), whole(m[3])
		if m[2] == "00" {
			b = 100
		}
	} else if m := yearLast().FindStringSubmatch(text); m != nil {
		a, b, year = whole(m[1]), whole(m[2]+m[3]+m[4]), whole(m[5])
	} else if m := yearFirst().FindStringSubmatch(text); m != nil {
		a, b, year = whole(m[2]), whole(m[3]), whole(m[1])
	}
	if min(a, b) < 1 || min(a, b) > 12 {
		return false
	}
	k.setDate(a, b, year)
	return true
}

func (k *key) setDate(a, b, year int64) {
	k.kind, k.Range = date, model.Range{Low: min(a, b), High: max(a, b)}
	// A second number that is no day is taken for a year of the last century, and the day is then the first.
	if k.Low == 1 && 1930 <= year && year <= 1999 {
		k.Range = model.Range{Low: k.High, High: year % 100}
	}
	k.spelling = syntax.FormatRange(k.Range)
}

// readSerial reads a number among small ones as a date, if it is a count of days that falls in this century's first half.
func readSerial(k *key) {
	const first, last = 36526, 54789
	if k.kind == number && k.Low == k.High && first <= k.Low && k.Low <= last {
		day := time.Date(1899, 12, 30+int(k.Low), 0, 0, 0, 0, time.UTC)
		k.setDate(int64(day.Month()), int64(day.Day()), 0)
	}
}

const dateHint = "format the column as text in the spreadsheet, and type %s again; or type %q, which no spreadsheet changes"

func (f *finder) reportDate(k key, severity diag.Severity) {
	finding := &diag.Diagnostic{Severity: severity, Code: diag.DateRange, At: k.At,
		Message: diag.Quote(k.Plain) + " is a date: a spreadsheet probably made it of the range " + k.spelling}
	f.diags.Add(finding).WithHint(dateHint, k.spelling, strings.Replace(k.spelling, "-", " to ", 1))
}

var yearlessDate = grid.Pattern(`^(?:\d\d?-\pL{3}|\pL{3}-\d\d)$`)

// reportDatesIn warns of results such as 06-Jan, which were once "1-6 goblins" without the goblins.
func (f *finder) reportDatesIn(cells []grid.Cell) {
	for _, cell := range cells {
		if k := (key{Cell: cell}); len(cell.Plain) <= 6 && yearlessDate().MatchString(cell.Plain) && readDate(cell.Plain, &k) {
			f.reportDate(k, diag.Warning)
		}
	}
}
