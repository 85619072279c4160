// Command tablec compiles tabletop rules into checked tables, Go code and printable sheets.
package main

import (
	"os"
	"runtime/debug"

	"github.com/tablec/tablec/compiler/cli"
)

func main() {
	// A run is short and keeps most of what it allocates, so collecting early is wasted time.
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(400)
		debug.SetMemoryLimit(1 << 30)
	}
	os.Exit(cli.Run(os.Args[1:], os.Stdout, os.Stderr))
}
