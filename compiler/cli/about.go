package cli

import (
	"fmt"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tablec/tablec/compiler/internal/command/explain"
	"github.com/tablec/tablec/schema"
)

// release is the version of a build that has no tag to take one from.
const release = "0.1.0"

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") && !strings.HasPrefix(info.Main.Version, "v0.0.0") {
		return info.Main.Version[1:]
	}
	return release
}

func (a *app) versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Print the version, and the newest format that it reads",
		Example: "  tablec version",
		Args:    takes(0, 0, "no arguments"),
		Run: func(*cobra.Command, []string) {
			fmt.Fprintf(a.out, "tablec %s (format %d)\n", version(), schema.Version)
		},
	}
}

func (a *app) schemaCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "schema",
		Short:   "Print the JSON Schema with which editors complete a rulebook's keys",
		Example: "  tablec schema > tablec.schema.json",
		Args:    takes(0, 0, "no arguments"),
		Run:     func(*cobra.Command, []string) { a.out.WriteString(schema.JSON()) },
	}
}

func (a *app) explainCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "explain [CODE]",
		Short:   "Show what a finding's code means, with a broken example and its repair",
		Example: "  tablec explain gap",
		Args:    takes(0, 1, "one code"),
		ValidArgsFunction: func(*cobra.Command, []string, string) (codes []string, _ cobra.ShellCompDirective) {
			for _, page := range explain.Pages() {
				codes = append(codes, string(page.Code)+"\t"+page.Summary)
			}
			return codes, cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				for _, page := range explain.Pages() {
					fmt.Fprintf(a.out, "%-15s %s\n", page.Code, page.Summary)
				}
				return nil
			}
			page, err := explain.Find(args[0])
			if err == nil {
				a.out.WriteString(page.Text())
			}
			return err
		},
	}
}
