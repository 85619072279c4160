package cli

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/tablec/tablec/compiler/cli/internal/outdir"
	"github.com/tablec/tablec/compiler/internal/base/files"
	"github.com/tablec/tablec/compiler/internal/command/report"
	"github.com/tablec/tablec/compiler/internal/command/starter"
	"github.com/tablec/tablec/compiler/internal/read/load"
	"github.com/tablec/tablec/compiler/internal/read/open"
	"github.com/tablec/tablec/schema"
)

func (a *app) initCommand() *cobra.Command {
	var from string
	command := &cobra.Command{
		Use:   "init [DIR]",
		Short: "Start a rulebook, or house rules over another",
		Example: `  tablec init my-game
  tablec init house --from builtin:blackmoor`,
		Args: takes(0, 1, "one folder at most"),
		RunE: func(_ *cobra.Command, args []string) error {
			folder := "."
			if len(args) > 0 {
				folder = args[0]
			}
			return a.init(folder, from)
		},
	}
	command.Flags().StringVar(&from, "from", "", "the rulebook to write house rules for, such as builtin:blackmoor")
	command.RegisterFlagCompletionFunc("from", completeRulebooks)
	return command
}

func (a *app) init(folder, from string) error {
	path := filepath.Join(folder, "rulebook.toml")
	if load.IsFolder(files.Disk{}, folder) {
		return fmt.Errorf("%s is there already; name another folder, as in: tablec init my-game", path)
	}
	absolute, err := filepath.Abs(folder)
	if err != nil {
		return err
	}
	text := starter.Rulebook(filepath.Base(absolute))
	if from != "" {
		if text, err = a.houseRules(absolute, from); err != nil {
			return err
		}
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	if schemaPath := filepath.Join(folder, starter.SchemaFile); !exists(schemaPath) {
		if err := outdir.WriteFile(schemaPath, []byte(schema.JSON())); err != nil {
			return err
		}
	}
	if err := outdir.WriteFile(path, text); err != nil {
		return err
	}
	a.say("wrote %s; edit it, then run:", path)
	if filepath.Clean(folder) != "." {
		a.say("  cd %s", report.ShellWord(folder))
	}
	a.say("  tablec check .\n  tablec build . -o sheets --only pdf,html")
	return nil
}

func (a *app) houseRules(folder, from string) ([]byte, error) {
	if !load.IsBuiltin(from) && !load.IsTOML(from) && !load.IsFolder(a.files, from) && !open.IsCollection(a.files, from) && exists(from) {
		return nil, fmt.Errorf("house rules extend a rulebook in TOML; first run: tablec import %s -o base.toml", report.ShellWord(from))
	}
	base, err := a.open(from)
	if err != nil {
		return nil, err
	}
	if !load.IsBuiltin(from) {
		if from, err = filepath.Abs(from); err != nil {
			return nil, err
		}
		if relative, err := filepath.Rel(folder, from); err == nil {
			from = relative
		}
	}
	return starter.HouseRules(base, filepath.ToSlash(from)), nil
}
