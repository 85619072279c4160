//go:build unix

package main

import (
	"fmt"
	"log"
	"os/exec"
	"runtime"
	"slices"
	"syscall"
	"time"
)

// command is a program to time. Its output is thrown away.
type command struct {
	args   []string
	status int // that it must exit with
	before func()
}

type measure struct {
	seconds, megabytes float64
}

func (m measure) String() string {
	switch {
	case m.seconds >= 1:
		return fmt.Sprintf("%.1f s", m.seconds)
	case m.seconds >= 0.02:
		return fmt.Sprintf("%.0f ms", m.seconds*1e3)
	case m.seconds >= 1e-4:
		return fmt.Sprintf("%.1f ms", m.seconds*1e3)
	}
	return fmt.Sprintf("%.1f ns", m.seconds*1e9)
}

func (c command) run() measure {
	if c.before != nil {
		c.before()
	}
	process, started := exec.Command(c.args[0], c.args[1:]...), time.Now()
	err := process.Run()
	took := time.Since(started)
	if process.ProcessState == nil || process.ProcessState.ExitCode() != c.status {
		log.Fatalf("%v: %v, want exit status %d", c.args, err, c.status)
	}
	peak := float64(process.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS != "darwin" {
		peak *= 1024
	}
	return measure{took.Seconds(), peak / 1e6}
}

// compare returns the median time and the peak memory of each command.
// They take turns, after one run to warm up, so that a busy spell falls on all alike.
func compare(times int, commands ...command) []measure {
	results, seconds := make([]measure, len(commands)), make([][]float64, len(commands))
	for turn := range max(times, 1) + 1 {
		for i, c := range commands {
			if m := c.run(); turn > 0 {
				seconds[i], results[i].megabytes = append(seconds[i], m.seconds), max(results[i].megabytes, m.megabytes)
			}
		}
	}
	for i := range results {
		results[i].seconds = median(seconds[i])
	}
	return results
}

func median(values []float64) float64 {
	slices.Sort(values)
	return values[len(values)/2]
}
