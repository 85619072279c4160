package main

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
)

const percent = 100

// tally plays a scene many times, and reports how often each outcome came up.
func tally(scene scene, dice roller, trials int, measure string) (string, error) {
	counts, total, silent := map[outcome]int{}, 0.0, &play{dice: dice, quietDice: dice}
	for range trials {
		end, err := scene(silent)
		if err != nil {
			return "", err
		}
		counts[outcome{label: end.label}]++
		if end.detail != "" {
			counts[outcome{label: end.label, detail: end.detail}]++
		}
		total += float64(end.amount)
	}
	report := fmt.Sprintf("In %s:\n", count(trials, "trial")) + columns(func(w io.Writer) {
		for _, end := range slices.SortedFunc(maps.Keys(counts), compareOutcomes) {
			name := cmp.Or(wordsIf(end.detail != "", "  "+end.detail), end.label)
			share := percent * float64(counts[end]) / float64(trials)
			fmt.Fprintf(w, "  %s\t%5.1f%%\t%*d\n", name, share, len(strconv.Itoa(trials)), counts[end])
		}
	})
	if measure != "" {
		report += fmt.Sprintf("Average %s: %.2f\n", measure, total/float64(trials))
	}
	return report, nil
}

// compareOutcomes orders by label, with "9 damage" before "10 damage", and then by detail.
func compareOutcomes(a, b outcome) int {
	digits := func(label string) int { return len(label) - len(strings.TrimLeft(label, "0123456789")) }
	return cmp.Or(cmp.Compare(digits(a.label), digits(b.label)), cmp.Compare(a.label, b.label), cmp.Compare(a.detail, b.detail))
}
