// Package cli is the tablec command: its flags, what it prints, and all that it writes to disk.
package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/files"
	"github.com/tablec/tablec/compiler/internal/command/report"
	"github.com/tablec/tablec/compiler/internal/read/load"
	"github.com/tablec/tablec/compiler/internal/sheet/terminal"
)

// exitStatus ends a command that has already said why.
type exitStatus int

const (
	faultInRules exitStatus = 1
	wrongCall    exitStatus = 2
	interrupted  exitStatus = 130
)

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// app is one run of the command.
type app struct {
	prove          bool // check --prove
	out            *bufio.Writer
	stdout, stderr screen
	files          files.FS // that rules are read from
}

// Run runs tablec with the arguments after its name, and returns its exit status:
// 0 for success, 1 for a fault in the rules or stale output, 2 for a wrong call or a file that cannot be read or written.
func Run(args []string, stdout, stderr io.Writer) int {
	a := &app{out: bufio.NewWriterSize(stdout, 64<<10), stdout: screenOf(stdout), stderr: screenOf(stderr), files: files.Disk{}}
	root := a.root()
	root.SetArgs(protectNegatives(studioIfClicked(args, stdout)))
	root.SetErr(stderr)
	command, err := root.ExecuteC()
	if err != nil && command == root && !strings.Contains(err.Error(), "--help") {
		err = fmt.Errorf("%s\nfor the commands: tablec --help", strings.TrimSpace(err.Error()))
	}
	if flushErr := a.out.Flush(); flushErr != nil {
		err = flushErr
	}
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	if err == nil || errors.Is(err, syscall.EPIPE) || errors.Is(err, io.ErrClosedPipe) {
		return 0
	}
	a.complain(err)
	return int(wrongCall)
}

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "tablec",
		Short: "Compile tabletop rules into checked tables, Go code and printable sheets",
		Example: `  tablec init my-game
  tablec build my-game -o sheets
  tablec roll hit_location -r builtin:blackmoor`,
		Long:          "tablec checks a game's tables, rolls them, gives their exact odds, and builds Go code and printable sheets.\n\nBuilt-in rulebooks: builtin:" + strings.Join(load.Builtins(), ", builtin:"),
		Version:       version(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error { return usageError(command, err.Error()) })
	root.AddCommand(a.checkCommand(), a.buildCommand(), a.showCommand(), a.lookupCommand(), a.rollCommand(), a.oddsCommand(),
		a.diffCommand(), a.importCommand(), a.initCommand(), a.fmtCommand(), a.studioCommand(), a.explainCommand(), a.schemaCommand(), a.versionCommand())
	a.addRootFlag(root)
	root.SetOut(a.out)
	root.InitDefaultCompletionCmd()
	completion, _, _ := root.Find([]string{"completion"})
	completion.Example = "  source <(tablec completion bash)"
	return root
}

func usageError(command *cobra.Command, problem string) error {
	example, _, _ := strings.Cut(strings.TrimSpace(command.Example), "\n")
	return fmt.Errorf("%s\nfor example: %s\nfor more: %s --help", problem, example, command.CommandPath())
}

// takes checks the number of arguments. wanted says what they are.
func takes(fewest, most int, wanted string) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		switch {
		case len(args) == 0 && fewest > 0:
			return usageError(command, fmt.Sprintf("%s needs %s", command.Name(), wanted))
		case len(args) < fewest || len(args) > most:
			return usageError(command, fmt.Sprintf("%s takes %s, and got %s", command.Name(), wanted, diag.Count(len(args), "word")))
		}
		return nil
	}
}

// protectNegatives keeps "-2" and "-d6" from being taken for flags, by giving them a real minus sign, which every parser reads.
func protectNegatives(args []string) []string {
	args = append([]string{}, args...) // never nil, for which cobra would read os.Args
	if len(args) == 0 || !slices.Contains([]string{"lookup", "roll", "odds"}, args[0]) {
		return args
	}
	for i, arg := range args[1:] {
		isFlagValue := slices.Contains([]string{"-r", "--rulebook", "--seed", "--times", "--dice"}, args[i])
		isFlag := len(arg) < 2 || arg[0] != '-' || arg[1] == '-' || arg == "-h" || arg[1] == 'r' && !strings.HasPrefix(arg, "-roll(")
		if !isFlagValue && !isFlag && (len(arg) > 2 || arg[1] >= '0' && arg[1] <= '9') {
			args[i+1] = "−" + arg[1:]
		}
	}
	return args
}

// say tells the user something that is no result.
func (a *app) say(format string, args ...any) {
	a.out.Flush()
	for line := range strings.SplitSeq(strings.TrimRight(fmt.Sprintf(format, args...), "\n"), "\n") {
		fmt.Fprintln(a.stderr, terminal.Safe(strings.ReplaceAll(line, "\t", "  ")))
	}
}

func (a *app) complain(err error) { a.say("tablec: %s", files.Reason(err)) }

// report prints findings that are not the command's result. It returns faultInRules if there is an error among them.
func (a *app) report(diags *diag.List) error {
	r := report.New(diags)
	a.out.Flush()
	a.stderr.Write(r.Text(a.stderr.color))
	if r.Omitted > 0 {
		a.say("\n%s", r.Summary())
	}
	if r.Errors > 0 {
		return faultInRules
	}
	return nil
}

func oneOf(flag, value string, choices ...string) error {
	if !slices.Contains(choices, value) {
		return fmt.Errorf("--%s is %s, not %s", flag, diag.Join(choices, "or"), diag.Quote(value))
	}
	return nil
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
