// Command tablec compiles tabletop rules into checked tables, Go code and printable sheets.
package main

import (
	"os"

	"github.com/tablec/tablec/compiler/cli"
)

func main() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		paceCollector()
	}
	os.Exit(cli.Run(os.Args[1:], os.Stdout, os.Stderr))
}
