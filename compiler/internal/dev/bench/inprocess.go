//go:build unix

package main

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

var benchmarkLine = regexp.MustCompile(`(?m)^Benchmark(\S+)/(\w+)\S*\s+\d+\s+(\S+) ns/op.*\s(\d+) allocs/op`)

// inProcess runs Go benchmarks whose names end in own and peer, and prints the median times.
// Each turn is a process of its own, since -count would run all of one side before the other.
func (b *bench) inProcess(pkg, pattern, own, peer, length string, turns int, ratio func(own, peer float64) string) {
	tests := filepath.Join(b.folder, "tests")
	// Where a short loop falls in a cache line changes its time by a third, so both sides start on one.
	output(nil, "go", "test", "-c", "-ldflags=-funcalign=64", "-o", tests, pkg)
	var names []string
	seconds, allocations := map[string][]float64{}, map[string]string{}
	for turn := range turns {
		out := output(nil, tests, "-test.run", "^$", "-test.bench", pattern, "-test.benchtime", length, "-test.benchmem")
		for _, line := range benchmarkLine.FindAllStringSubmatch(out, -1) {
			name, side := line[1], line[2]
			if turn == 0 && side == own {
				names, allocations[name] = append(names, name), line[4]
			}
			nanoseconds, err := strconv.ParseFloat(line[3], 64)
			must(err)
			seconds[name+side] = append(seconds[name+side], nanoseconds/1e9)
		}
	}
	for _, name := range names {
		if seconds[name+peer] == nil {
			continue
		}
		ours, theirs := median(seconds[name+own]), median(seconds[name+peer])
		fmt.Printf("| `%s`, %s allocations | %s | %s | %s | %s |\n", strings.ReplaceAll(name, "_", " "), allocations[name],
			measure{seconds: ours}, peer, measure{seconds: theirs}, ratio(ours, theirs))
	}
}

var sideBySideLine = regexp.MustCompile(`(?m)^Benchmark([A-Za-z]+)\S*\s+\d+\s+(\S+) generated-ns\s+(\S+) hand-ns\s+(\S+) times.*\s(\d+) allocs/op`)

// generatedProcedures prints the benchmarks that take turns with their peers by themselves.
func generatedProcedures() {
	out := output(nil, "go", "test", "-ldflags=-funcalign=64", "-run", "^$", "-bench", "(Procedure|Loop|Duel)$", "-benchmem", "./compiler/internal/emit/golang")
	for _, line := range sideBySideLine.FindAllStringSubmatch(out, -1) {
		fmt.Printf("| `%s`, %s allocations | %s ns | hand | %s ns | %s× the time |\n", line[1], line[5], line[2], line[3], line[4])
	}
}
