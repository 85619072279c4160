package importer_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/read/importer"
)

const rounds = 500

func pickOne[T comparable](random *rand.Rand, choices ...T) T {
	return choices[random.IntN(len(choices))]
}

// inFormat writes rows of cells as a file of one of the formats that have cells.
func inFormat(format string, rows [][]string) importer.Input {
	var text strings.Builder
	width := 0
	for _, row := range rows {
		width = max(width, len(row))
	}
	for y, row := range rows {
		row = append(slices.Clip(row), make([]string, width-len(row))...)
		switch format {
		case "md":
			text.WriteString("| " + strings.Join(row, " | ") + " |\n")
			if y == 0 {
				text.WriteString(strings.Repeat("|---", width) + "|\n")
			}
		case "html":
			text.WriteString("<tr><td>" + strings.Join(row, "<td>"))
		default:
			text.WriteString(strings.Join(row, "\t") + "\n")
		}
	}
	if format == "html" {
		return file("a.html", "<table>"+text.String()+"</table>")
	}
	return file("a."+format, text.String())
}

// TestNoWordIsLost holds that however odd a grid is, each word in it reaches the TOML or is named in a finding.
func TestNoWordIsLost(t *testing.T) {
	for seed := range rounds {
		random := rand.New(rand.NewPCG(uint64(seed), 1))
		var words []string
		rows := make([][]string, 2+random.IntN(6))
		numbered, spacer := random.IntN(128), random.IntN(8)
		for y := range rows {
			for x := range random.IntN(8) {
				cell := pickOne(random, "", "", "w", "w", "w", "w", "w", "-", "d6", "Roll", "1", "2", "1-3", "4-6", "7+", "00", "3-Mar")
				if numbered>>x&1 == 1 && random.IntN(5) > 0 {
					cell = fmt.Sprint(y)
				}
				if x == spacer && y > 0 || x == 0 && random.IntN(9) == 0 {
					cell = ""
				}
				if cell == "w" {
					cell = fmt.Sprintf("w%c%cw", 'a'+y, 'a'+x)
					words = append(words, cell)
				}
				rows[y] = append(rows[y], cell)
			}
		}
		in := inFormat(pickOne(random, "md", "html", "tsv"), rows)
		result := holdsUp(t, in)
		kept := strings.ToLower(result.toml)
		for _, d := range result.diags.Sorted() {
			kept += d.Message
		}
		for _, word := range words {
			if result.root != nil && !strings.Contains(kept, word) {
				t.Errorf("seed %d: %s is lost from %s:\n%s\n%s", seed, word, in.Name, in.Data, result.toml)
			}
		}
	}
}

// TestFaultsAreFoundInEveryLayout lays out a sound table, or one with a single fault inside it, in many ways.
func TestFaultsAreFoundInEveryLayout(t *testing.T) {
	for seed := range rounds {
		random := rand.New(rand.NewPCG(uint64(seed), 2))
		die := pickOne(random, "d20", "d100", "3d6")
		low, high := map[string]int{"d20": 1, "d100": 1, "3d6": 3}[die], map[string]int{"d20": 20, "d100": 100, "3d6": 18}[die]
		var spans [][2]int
		for from := low; from <= high; from = spans[len(spans)-1][1] + 1 {
			spans = append(spans, [2]int{from, min(from+random.IntN(high/6), high)})
		}
		want, at := pickOne(random, "", diag.Gap, diag.Overlap), 1+random.IntN(len(spans)-2)
		switch want {
		case diag.Gap:
			spans = slices.Delete(spans, at, at+1)
		case diag.Overlap:
			spans[at][0]--
		}
		var rows [][]string
		dash := pickOne(random, "-", "–", " - ", " to ")
		for i, span := range spans {
			key := fmt.Sprint(span[0], dash, span[1])
			if span[0] == span[1] {
				key = fmt.Sprint(span[0])
			}
			rows = append(rows, []string{key, fmt.Sprintf("Thing %c", 'A'+i)})
		}
		in := inFormat(pickOne(random, "md", "html", "tsv"), laidOut(random, []string{pickOne(random, die, "Roll", ""), "Find"}, rows))
		result := run(in)
		var got diag.Code
		for _, d := range result.diags.Sorted() {
			got += d.Code
		}
		if got != want || result.root == nil || len(result.root.Get("table").Fields) != 1 || strings.Count(result.toml, `"Thing `) != len(spans) {
			t.Errorf("seed %d, %s: want %q from:\n%s\n%s", seed, in.Name, want, in.Data, result.describe())
		}
	}
}

func laidOut(random *rand.Rand, header []string, rows [][]string) [][]string {
	if header[0] == "" {
		header[1] = ""
	}
	half := (len(rows) + 1) / 2
	switch pickOne(random, "plain", "halves", "side by side", "across") {
	case "halves":
		return slices.Concat([][]string{header}, rows[:half], [][]string{nil, header}, rows[half:])
	case "side by side":
		for i, row := range rows[half:] {
			rows[i] = append(rows[i], row...)
		}
		return append([][]string{slices.Concat(header, header)}, rows[:half]...)
	case "across":
		keys, results := []string{header[0]}, []string{header[1]}
		for _, row := range rows {
			keys, results = append(keys, row[0]), append(results, row[1])
		}
		return [][]string{keys, results}
	}
	return append([][]string{header}, rows...)
}
