package language

import (
	"regexp"
	"strings"
	"sync"
)

var (
	oneIn     = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(\d+)[- ]in[- ](\d+)$`) })
	dieLetter = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(^|[^\pL])d([\d%F\[(])`) })
)

// Number respells an English number, such as "3.5", "1,500", "36.1%" or "1-in-6", for print.
func (l *Language) Number(english string) string {
	if l == nil {
		return english
	}
	if parts := oneIn().FindStringSubmatch(english); parts != nil {
		return l.Word("one_in", "n", parts[1], "of", parts[2])
	}
	english = strings.NewReplacer(".", l.Word("decimal"), ",", l.Word("thousands")).Replace(english)
	if number, isPercent := strings.CutSuffix(english, "%"); isPercent {
		return l.Word("percent", "n", strings.TrimSpace(number))
	}
	return english
}

// Grouped puts separators of thousands into a whole number, which may have a sign.
func (l *Language) Grouped(number string) string {
	first := strings.IndexAny(number, "0123456789")
	for at := len(number) - 3; first >= 0 && at > first; at -= 3 {
		number = number[:at] + l.Word("thousands") + number[at:]
	}
	return number
}

// Dice respells English dice, such as "2d6+1", for print.
func (l *Language) Dice(english string) string {
	if l == nil {
		return english
	}
	return dieLetter().ReplaceAllString(english, "${1}"+strings.ReplaceAll(l.Word("die"), "$", "$$")+"${2}")
}
