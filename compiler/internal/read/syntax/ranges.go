package syntax

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/model"
)

// Ranges is the key of a row, as written. "96-00" ends at 100, but a lone "00" is 0, since only its table can tell.
type Ranges struct {
	List   []model.Range
	Digits int // the width of a number written with a leading zero, or 0
}

const rangeHint = `write a number or a range, such as 7, "2-5", "1, 3-4", "13+" or "3 or less"`

// ParseRanges parses a key such as "2-5", "1, 3-4" or "13+".
func ParseRanges(text string) (Ranges, *Error) {
	plain := strings.ToLower(plainSigns(text))
	if err := refuseThousands(text, plain); err != nil {
		return Ranges{}, err
	}
	var ranges Ranges
	for piece := range strings.SplitSeq(plain, ",") {
		s := rangeScanner{rest: piece}
		r, ok := s.whole()
		switch {
		case s.tooLarge:
			return Ranges{}, errorf(diag.BadRange, Extent{}, "%s has too large a number", diag.Quote(text)).
				hint(`for a range with no end, write "13+"`)
		case !ok:
			return Ranges{}, errorf(diag.BadRange, Extent{}, "%s is not a number or a range", diag.Quote(text)).hint(rangeHint)
		case r.Low > r.High:
			return Ranges{}, errorf(diag.BadRange, Extent{}, "%s runs backwards", diag.Quote(text)).
				hint("put the lower number first: %q", FormatRange(model.Range{Low: r.High, High: r.Low}))
		}
		ranges.List = append(ranges.List, r)
		ranges.Digits = max(ranges.Digits, s.digits)
	}
	return ranges, nil
}

func refuseThousands(text, plain string) *Error {
	for i := 1; i+3 < len(plain); i++ {
		if plain[i] != ',' || !isDigit(plain[i-1]) {
			continue
		}
		after := plain[i+1:]
		if len(after)-len(strings.TrimLeft(after, "0123456789")) == 3 {
			return errorf(diag.BadRange, Extent{}, "%s is ambiguous: its comma could mark thousands, or part two numbers", diag.Quote(text)).
				hint("for thousands leave the comma out, as in %s; for a list put a space after it", diag.Quote(strings.ReplaceAll(text, ",", "")))
		}
	}
	return nil
}

type rangeScanner struct {
	rest     string
	digits   int
	tooLarge bool
}

func (s *rangeScanner) take(words ...string) bool {
	s.rest = strings.TrimLeft(s.rest, " ")
	for _, word := range words {
		if rest, ok := strings.CutPrefix(s.rest, word); ok {
			s.rest = rest
			return true
		}
	}
	return false
}

func (s *rangeScanner) done() bool { return strings.TrimLeft(s.rest, " ") == "" }

// number also returns how many zeros the number has, if it is nothing else.
func (s *rangeScanner) number() (n int64, zeros int, ok bool) {
	negative := s.take("-")
	if !negative {
		s.take("+")
	}
	s.take()
	end := 0
	for end < len(s.rest) && isDigit(s.rest[end]) {
		end++
	}
	if end == 0 {
		return 0, 0, false
	}
	n, err := strconv.ParseInt(s.rest[:end], 10, 64)
	s.tooLarge = s.tooLarge || err != nil || n > model.MaxKey
	if end > 1 && s.rest[0] == '0' {
		s.digits = max(s.digits, min(end, 4))
	}
	s.rest = s.rest[end:]
	if negative {
		return -n, 0, true
	}
	if n == 0 {
		zeros = end
	}
	return n, zeros, true
}

func (s *rangeScanner) whole() (model.Range, bool) {
	if r, compared, ok := s.comparison(); compared {
		return r, ok && s.done()
	}
	low, _, ok := s.number()
	switch {
	case !ok || s.done():
		return model.Range{Low: low, High: low}, ok
	case s.take("+", "or more", "or higher", "or above", "or over", "or greater", "and up", "and above", "and over"):
		return model.Range{Low: low, High: model.NoHigh}, s.done()
	case s.take("or less", "or lower", "or below", "or under", "or fewer", "and below", "and under"):
		return model.Range{Low: model.NoLow, High: low}, s.done()
	case s.take("-"):
		if s.done() {
			return model.Range{Low: model.NoLow, High: low}, true
		}
	case !s.take("to", "...", "..", "…"):
		return model.Range{}, false
	}
	high, zeros, ok := s.number()
	if low > 0 && zeros > 0 && zeros <= 3 {
		// The top face of a d10, d100 or d1000 is printed as zeros.
		if top := [...]int64{1: 10, 2: 100, 3: 1000}[zeros]; low <= top {
			high = top
		}
	}
	return model.Range{Low: low, High: high}, ok && s.done()
}

func (s *rangeScanner) comparison() (r model.Range, compared, ok bool) {
	var above bool
	var step int64
	switch {
	case s.take(">=", "≥", "at least"):
		above = true
	case s.take(">", "over", "above", "more than"):
		above, step = true, 1
	case s.take("<=", "≤", "up to", "at most"):
	case s.take("<", "under", "below", "less than"):
		step = -1
	default:
		return r, false, false
	}
	n, _, ok := s.number()
	if above {
		return model.Range{Low: n + step, High: model.NoHigh}, true, ok
	}
	return model.Range{Low: model.NoLow, High: n + step}, true, ok
}

// FormatRange spells a range as one would type it in a rulebook.
func FormatRange(r model.Range) string {
	low, high := strconv.FormatInt(r.Low, 10), strconv.FormatInt(r.High, 10)
	switch {
	case r.Low == r.High:
		return low
	case r.Low == model.NoLow:
		return high + " or less"
	case r.High == model.NoHigh:
		return low + "+"
	case r.Low < 0:
		return low + " to " + high
	}
	return low + "-" + high
}

// FormatRanges spells the key of a row.
func FormatRanges(ranges []model.Range) string {
	words := make([]string, len(ranges))
	for i, r := range ranges {
		words[i] = FormatRange(r)
	}
	return strings.Join(words, ", ")
}

// String spells the ranges, with their leading zeros.
func (r Ranges) String() string {
	if r.Digits == 0 {
		return FormatRanges(r.List)
	}
	words := make([]string, len(r.List))
	for i, one := range r.List {
		switch {
		case one.Low < 0 || one.High == model.NoHigh:
			words[i] = FormatRange(one)
		case one.Low == one.High:
			words[i] = fmt.Sprintf("%0*d", r.Digits, one.Low)
		default:
			words[i] = fmt.Sprintf("%0*d-%0*d", r.Digits, one.Low, r.Digits, one.High)
		}
	}
	return strings.Join(words, ", ")
}
