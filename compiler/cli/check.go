package cli

import (
	"math"
	"os"

	"github.com/spf13/cobra"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/command/explain"
	"github.com/tablec/tablec/compiler/internal/command/report"
)

func (a *app) checkCommand() *cobra.Command {
	var format string
	var strict bool
	command := &cobra.Command{
		Use:   "check PATH...",
		Short: "Find every fault in rulebooks, or in the tables of other files",
		Long: `Find every fault in rulebooks, or in the tables of any file that import reads.
A PATH is a file, a rulebook's folder, a folder of those, or builtin:NAME.`,
		Example: `  tablec check rules.toml
  tablec check tables --strict --prove --format github`,
		Args:              takes(1, math.MaxInt, "a file or a folder; . is this folder"),
		ValidArgsFunction: completeRulebooks,
		RunE: func(_ *cobra.Command, paths []string) error {
			if err := oneOf("format", format, "text", "json", "github", "sarif"); err != nil {
				return err
			}
			return a.check(paths, format, strict)
		},
	}
	command.Flags().StringVar(&format, "format", "text", "text, json, github or sarif")
	command.Flags().BoolVar(&strict, "strict", false, "fail on warnings too")
	command.Flags().BoolVar(&a.prove, "prove", false, "search much longer for failures in play, and fail unless every procedure is shown safe")
	return command
}

func (a *app) check(paths []string, format string, strict bool) error {
	var targets []*target
	for _, path := range paths {
		found, _, err := a.search(path, true)
		if err != nil {
			return err
		}
		targets = append(targets, found...)
	}
	targets = a.readAll("checking", targets, func(t *target) { t.Book = nil })
	if len(targets) == 0 {
		return nothingIn(paths)
	}
	var diags diag.List
	unread := 0
	for _, t := range targets {
		diags.Merge(&t.Diags)
		if t.err != nil {
			a.complain(t.err)
			unread++
		}
	}
	if unread == len(targets) {
		return wrongCall
	}
	r := report.New(&diags)
	a.out.Write(a.formatted(r, format))
	if len(r.Findings) > 0 && (format == "text" || r.Omitted > 0) {
		a.say("\n%s; for help, run: tablec explain %s", r.Summary(), r.Findings[0].Code)
	} else if format == "text" && unread == 0 {
		a.say("no faults in %s", diag.Count(len(targets), "rulebook"))
	}
	switch {
	case unread > 0:
		return wrongCall
	case r.Errors > 0, strict && r.Warnings > 0:
		return faultInRules
	}
	return nil
}

func (a *app) formatted(r *report.Report, format string) []byte {
	workingFolder, _ := os.Getwd()
	switch format {
	case "json":
		return r.JSON()
	case "github":
		return r.GitHub(workingFolder)
	case "sarif":
		return r.SARIF(workingFolder, version(), explain.Describe)
	}
	return r.Text(a.stdout.color)
}
