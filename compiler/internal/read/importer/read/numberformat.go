package read

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/number"

	"github.com/tablec/tablec/compiler/internal/read/importer/grid"
)

// builtinFormat returns the code of a number format that a workbook gives only by its number.
func builtinFormat(id string) string {
	n, _ := strconv.Atoi(id)
	switch {
	case n == 56:
		n = 16
	case n == 15, n == 22, 27 <= n && n <= 36, 50 <= n && n <= 58:
		n = 14
	case 37 <= n && n <= 40:
		n = 3 + (n-37)/2
	}
	return map[int]string{1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%", 12: "# ?/?", 13: "# ??/??", 14: "d-m-y",
		16: "d-m", 17: "m-y", 18: "h:mm", 19: "h:mm:ss", 20: "h:mm", 21: "h:mm:ss", 45: "mm:ss", 46: "[h]:mm:ss", 47: "mm:ss"}[n]
}

var (
	formatLiteral = grid.Pattern(`"([^"]*)"|\\(.)|[_*].|\[\$([^\]-]*)[^\]]*\]|\[(?:[^\]hH][^\]]+)\]`)
	formatDigits  = grid.Pattern(`([#0?][#0?,]*)?(?:\.([#0?]+))?(?: ?\?+/(\?+|\d+))?`)
)

// showNumber returns a value as a spreadsheet shows it in a format. A date has one spelling in every language, so that a range can be found in it.
func showNumber(value, code string, from1904 bool) string {
	n, err := strconv.ParseFloat(value, 64)
	if err != nil || len(code) > 255 {
		return value
	}
	// Literal text is blanked out while the format is searched, and keeps its place.
	bare := strings.ToLower(formatLiteral().ReplaceAllStringFunc(code, func(literal string) string { return strings.Repeat(" ", len(literal)) }))
	sections, from, chosen := strings.Split(bare, ";"), 0, 0
	if n < 0 && len(sections) > 1 {
		n, from, chosen = -n, len(sections[0])+1, 1
	} else if n == 0 && len(sections) > 2 {
		from, chosen = len(sections[0])+len(sections[1])+2, 2
	}
	section := sections[chosen]
	literal := func(start, end int) string {
		return formatLiteral().ReplaceAllString(code[from+start:from+end], "$1$2$3")
	}
	switch {
	case code == "", len(bare) != len(code), strings.Contains(section, "general"), strings.ContainsAny(section, "@e") && !strings.Contains(section, "d"):
		return decimal(n)
	case strings.ContainsAny(section, "dyhsm"):
		return showTime(n, section, from1904)
	case strings.Contains(section, "%"):
		n *= 100
	}
	start := strings.IndexAny(section, "#0?.")
	if start < 0 {
		return literal(0, len(section))
	}
	m, sign := formatDigits().FindStringSubmatch(section[start:]), ""
	if n < 0 {
		sign = "-"
	}
	return sign + literal(0, start) + showDigits(math.Abs(n), m[1], m[2], m[3]) + literal(start+len(m[0]), len(section))
}

func showDigits(n float64, whole, decimals, denominator string) string {
	if denominator != "" {
		units, part := math.Modf(n)
		best, _ := strconv.ParseFloat(denominator, 64)
		miss := func(d float64) float64 { return math.Abs(part - math.Round(part*d)/d) }
		for d := 1.0; denominator[0] == '?' && d < math.Pow10(min(len(denominator), 3)); d++ {
			if best == 0 || miss(d) < miss(best)-1e-12 {
				best = d
			}
		}
		if over := math.Round(part * best); 0 < over && over < best {
			return strings.TrimPrefix(fmt.Sprintf("%.0f %.0f/%.0f", units, over, best), "0 ")
		}
	}
	options := []number.Option{number.MinIntegerDigits(max(strings.Count(whole, "0"), 1)), number.MinFractionDigits(strings.Count(decimals, "0")), number.MaxFractionDigits(len(decimals))}
	if !strings.Contains(whole, ",") {
		options = append(options, number.NoSeparator())
	}
	const halfUp = 1 + 1e-14
	return message.NewPrinter(language.English).Sprint(number.Decimal(n*halfUp, options...))
}

func showTime(n float64, section string, from1904 bool) string {
	const lastDay = 2958465 // of the year 9999
	has := func(letters string) bool { return strings.ContainsAny(section, letters) }
	epoch, seconds := time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC), int(math.Round(n*86400))
	if from1904 {
		epoch = time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
	}
	day, hours := epoch.AddDate(0, 0, seconds/86400), seconds/3600
	switch {
	case n < 0 || n > lastDay:
		return decimal(n)
	case has("d") && has("y"):
		return day.Format(time.DateOnly)
	case has("d"):
		return day.Format("2-Jan")
	case has("y"), !has("hs"):
		return day.Format("Jan-06")
	case !has("h"):
		return fmt.Sprintf("%02d:%02d", seconds/60%60, seconds%60)
	case !has("["):
		hours %= 24
	}
	clock := fmt.Sprintf("%0*d:%02d", min(strings.Count(section, "h"), 2), hours, seconds/60%60)
	if has("s") {
		clock += fmt.Sprintf(":%02d", seconds%60)
	}
	return clock
}

// decimal writes the 15 digits that a spreadsheet keeps, so that 0.1 + 0.2 is 0.3.
func decimal(n float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(n, 'g', 15, 64), 64)
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}
