package main

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
)

func isHelp(arg string) bool { return arg == "-h" || arg == "-help" || arg == "--help" }

// columns returns the lines that write gives, lined up at their tabs.
func columns(write func(io.Writer)) string {
	var text strings.Builder
	aligned := tabwriter.NewWriter(&text, 0, 0, len("  "), ' ', 0)
	write(aligned)
	aligned.Flush()
	return text.String()
}

func overview(commands []command) string {
	list := columns(func(w io.Writer) {
		for _, c := range commands {
			fmt.Fprintf(w, "  %s\t%s\n", c.name(), c.summary)
		}
	})
	return fmt.Sprintf(`Usage: resolver GAME ACTION [flags]

%s
Each action takes --seed N to repeat its rolls, --show-dice, --trials N to count its outcomes, and --help.
An attack or a fight also takes --odds.

Example:
  resolver %s %s
`, list, commands[0].name(), commands[0].example)
}

func (c command) help(o *options) string {
	flags := columns(func(w io.Writer) {
		for _, f := range o.declared {
			fmt.Fprintf(w, "  --%s %s\t%s\n", f.name, f.placeholder, strings.ReplaceAll(f.help, "\n", "\n\t"))
		}
	})
	return fmt.Sprintf("%s.\n\nUsage: resolver %s [flags]\n\n%s\nExample:\n  resolver %[2]s %[4]s\n", c.summary, c.name(), flags, c.example)
}
