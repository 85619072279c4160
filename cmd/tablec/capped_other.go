//go:build !linux

package main

import "os"

func withinMemory(run func(stderr *os.File) int) int { return run(os.Stderr) }
