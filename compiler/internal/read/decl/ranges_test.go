package decl

import (
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/read/syntax"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

func TestReadZeros(t *testing.T) {
	for _, c := range [][3]string{
		{"d100", "01-50|51-99|00", "1-50|51-99|100"},
		{"d100", "00|51-99|01-50", "100|51-99|1-50"},
		{"d100", "01-50|00|51-99", "1-50|100|51-99"},
		{"d100", "05 or less|06-99|00", "5 or less|6-99|100"},
		{"d%", "01-99|00+", "1-99|100+"},
		{"1d10", "1-9|0", "1-9|10"},
		{"d10", "0|6-9|1-5", "10|6-9|1-5"},
		{"d100", "00|01-50|51-99", "from zero: 0|1-50|51-99"},
		{"d100", "51-99|01-50|00", "from zero: 51-99|1-50|0"},
		{"d100", "00-49|50+", "from zero: 0-49|50+"},
		{"d10", "0|1-9", "from zero: 0|1-9"},
		{"d10", "0|1-9|10", "0|1-9|10"},
		{"d10", "0-10", "0-10"},
		{"d10", "0+", "0+"},
		{"2d10", "0|2-20", "0|2-20"},
		{"d6", "1-5|0", "1-5|0"},
	} {
		var keys []syntax.Ranges
		for key := range strings.SplitSeq(c[1], "|") {
			ranges, _ := syntax.ParseRanges(key)
			keys = append(keys, ranges)
		}
		got := ""
		if (&Axis{Roll: tree.NewString(c[0], nil)}).ReadZeros(keys) > 0 {
			got = "from zero: "
		}
		for _, key := range keys {
			got += syntax.FormatRanges(key.List) + "|"
		}
		if got != c[2]+"|" {
			t.Errorf("%s with %s reads as %s, want %s", c[0], c[1], got, c[2])
		}
	}
}
