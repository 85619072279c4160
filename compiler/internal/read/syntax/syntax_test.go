package syntax

import (
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/model"
)

const low, high = model.NoLow, model.NoHigh

// The ends of each range, in pairs.
var spellings = map[string][]int64{
	"7": {7, 7}, "2-5": {2, 5}, "2 – 5": {2, 5}, "2—5": {2, 5}, "2‒5": {2, 5}, "2−5": {2, 5}, "2 to 5": {2, 5}, "2..5": {2, 5}, "01-05": {1, 5},
	"1, 3-4": {1, 1, 3, 4}, "1,2": {1, 1, 2, 2}, "1, 100": {1, 1, 100, 100}, "13+": {13, high}, "13 or more": {13, high}, ">=13": {13, high}, "≥13": {13, high}, ">13": {14, high},
	"over 13": {14, high}, "At least 13": {13, high}, "under 4": {low, 3}, "less than 4": {low, 3},
	"3-": {low, 3}, "3 Or Less": {low, 3}, "<4": {low, 3}, "≤ 4": {low, 4}, "-3": {-3, -3}, "−3": {-3, -3}, "-3-": {low, -3}, "-4 to -2": {-4, -2}, "-4--2": {-4, -2},
	"-1-+1": {-1, 1}, "96-00": {96, 100}, "8-0": {8, 10}, "00-04": {0, 4}, "-2-0": {-2, 0}, "0-1000000000000": {0, 1e12},
}

func TestRanges(t *testing.T) {
	for text, want := range spellings {
		ranges, err := ParseRanges(text)
		var got []int64
		for _, r := range ranges.List {
			got = append(got, r.Low, r.High)
		}
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("%q gives %v, %v; want %v", text, got, err, want)
		}
	}
	for text, want := range map[string]string{"": "not a number", "1,": "not a number", "1-2-3": "not a number", "1 2": "not a number", "5-2": "backwards",
		"1,000": "ambiguous", "500-1,000": "ambiguous", "99999999999999999999": "too large"} {
		if _, err := ParseRanges(text); err == nil || !strings.Contains(err.Message, want) {
			t.Errorf("%q gives %v, want %s", text, err, want)
		}
	}
}

func TestFractions(t *testing.T) {
	for text, want := range map[string]string{"2/3": "2/3", "⅔": "2/3", "3:2": "3/2", "1.5": "3/2", "1½": "3/2", "1 1/2": "3/2", "−1½": "-3/2", "1-in-6": "1/6",
		"2 in 6": "1/3", "25%": "1/4", "33⅓%": "1/3", "0.1": "1/10", "010": "10", "1/0": "", "1e9": "", "0x10": "", "1.2.3": "", "": "", "in": ""} {
		got, ok := ParseFraction(text)
		if ok != (want != "") || ok && got.RatString() != want {
			t.Errorf("%q gives %v, want %q", text, got, want)
		}
	}
}

func TestPaper(t *testing.T) {
	for text, want := range map[string]model.Paper{"Letter": {Width: 612, Height: 792}, "half-letter": {Width: 396, Height: 612}, "6x6in": {Width: 432, Height: 432},
		"254 × 127 mm": {Width: 720, Height: 360}} {
		if got, ok := ParsePaper(text); !ok || got != want {
			t.Errorf("%q gives %v, want %v", text, got, want)
		}
	}
	for _, text := range []string{"6x6", "0x0in", "b7", "9999x9in", ""} {
		if _, ok := ParsePaper(text); ok {
			t.Errorf("%q is taken", text)
		}
	}
}

func TestText(t *testing.T) {
	const text = "{{a}} {2d6}, { 1d4 of old coins distinct }}}"
	parts, errs := ParseText(text)
	var got []string
	for _, p := range parts {
		got = append(got, p.Literal+"|"+text[p.Count.From:p.Count.To]+"|"+text[p.Subject.From:p.Subject.To])
	}
	if want := []string{"{a} ||", "||2d6", ", ||", "|1d4|old coins", "}||"}; errs != nil || !slices.Equal(got, want) || !parts[3].Distinct {
		t.Errorf("got %q, %v", got, errs)
	}
}

func TestTidy(t *testing.T) {
	for text, want := range map[string]string{"2D6 × 10 − 1": "2d6*10-1", "if  a then 4df else T [ 1 ] . b": "if a then 4dF else t[1].b", "1 . 5": "1. 5", "2D-1D × 5": "2d6-1d6*5"} {
		if got := Tidy(text); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func FuzzRanges(f *testing.F) {
	for text := range spellings {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if r, ok := ParseFraction(text); ok && r.Denom().Cmp(new(big.Int)) <= 0 {
			t.Errorf("%q gives %v", text, r)
		}
		ranges, err := ParseRanges(text)
		if err != nil {
			return
		}
		if again, err := ParseRanges(ranges.String()); err != nil || !slices.Equal(again.List, ranges.List) {
			t.Errorf("%q is spelled %q, which gives %v, %v", text, ranges, again.List, err)
		}
	})
}

func within(e Extent, text string) bool { return 0 <= e.From && e.From <= e.To && e.To <= len(text) }

func FuzzExpr(f *testing.F) {
	for _, text := range []string{"4d6kh3 + d% − 2×dF", "(n)d[2,3,3]! != d[-1..1]", "if a not in ['x', “y”] then f(b = ½).c else -t[1.5, d66].2nd"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if e, err := ParseExpr(text); err != nil {
			if !within(err.Extent, text) || err.Hint == "" {
				t.Errorf("%q gives %+v", text, err)
			}
		} else if _, err := ParseExpr(Tidy(text)); err != nil || !within(e.Where(), text) {
			t.Errorf("%q is tidied to %q, which gives %+v", text, Tidy(text), err)
		}
	})
}

func FuzzText(f *testing.F) {
	f.Add("{{a}} {2d6} {1d4 of t distinct} } { of distinct}")
	f.Fuzz(func(t *testing.T, text string) {
		parts, _ := ParseText(text)
		for _, p := range parts {
			if !within(p.Extent, text) || !within(p.Count, text) || !within(p.Subject, text) {
				t.Errorf("%q gives %+v", text, p)
			}
		}
		escaped := strings.NewReplacer("{", "{{", "}", "}}").Replace(text)
		if parts, errs := ParseText(escaped); text != "" && (errs != nil || len(parts) != 1 || parts[0].Literal != text) {
			t.Errorf("%q gives %+v, %v", escaped, parts, errs)
		}
	})
}
