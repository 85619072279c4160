package read

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/tablec/tablec/compiler/internal/read/importer/grid"
)

// numberFormat is as much of a cell's format as changes what its number means.
type numberFormat struct {
	layout  string // of a date or a time, for package time
	percent bool
	digits  int // 2 for "00"
}

const (
	fullDate  = "2006-01-02"
	dayMonth  = "2-Jan"
	monthYear = "Jan-06"
	timeOfDay = "15:04"
)

func builtinFormat(id string) numberFormat {
	switch n, _ := strconv.Atoi(id); {
	case n == 9, n == 10:
		return numberFormat{percent: true}
	case n == 16, n == 56:
		return numberFormat{layout: dayMonth}
	case n == 17:
		return numberFormat{layout: monthYear}
	case 18 <= n && n <= 21, 45 <= n && n <= 47:
		return numberFormat{layout: timeOfDay}
	case 14 <= n && n <= 22, 27 <= n && n <= 36, 50 <= n && n <= 58:
		return numberFormat{layout: fullDate}
	}
	return numberFormat{}
}

var formatLiteral = grid.Pattern(`"[^"]*"|[\\_*].|\[[^\]]{2,}\]|;.*`)

func formatOfCode(code string) numberFormat {
	code = strings.ToLower(formatLiteral().ReplaceAllString(code, ""))
	has := func(letters string) bool { return strings.ContainsAny(code, letters) }
	switch {
	case has("0#?@") && !has("dy"), code == "general":
		format := numberFormat{percent: has("%")}
		if strings.Trim(code, "0") == "" {
			format.digits = min(len(code), 4)
		}
		return format
	case has("d") && has("y"):
		return numberFormat{layout: fullDate}
	case has("d"):
		return numberFormat{layout: dayMonth}
	case has("y"):
		return numberFormat{layout: monthYear}
	case has("hs"):
		return numberFormat{layout: timeOfDay}
	}
	return numberFormat{}
}

func (f numberFormat) show(value string, from1904 bool) string {
	const lastDay = 2958465 // of the year 9999
	n, err := strconv.ParseFloat(value, 64)
	switch {
	case err != nil:
		return value
	case f.layout != "" && 0 <= n && n <= lastDay:
		epoch := time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)
		if from1904 {
			epoch = time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
		}
		days, part := math.Modf(n)
		return epoch.AddDate(0, 0, int(days)).Add(time.Duration(math.Round(part*86400)) * time.Second).Format(f.layout)
	case f.percent:
		return decimal(n*100) + "%"
	case f.digits > 1 && n >= 0:
		return fmt.Sprintf("%0*s", f.digits, decimal(n))
	}
	return decimal(n)
}

// decimal writes the 15 digits that a spreadsheet shows, so that 0.1 + 0.2 is 0.3.
func decimal(n float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(n, 'g', 15, 64), 64)
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}
