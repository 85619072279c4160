package cli

import (
	"github.com/spf13/cobra"

	"github.com/tablec/tablec/compiler/internal/command/diff"
)

func (a *app) diffCommand() *cobra.Command {
	var format string
	command := &cobra.Command{
		Use:   "diff OLD NEW",
		Short: "Say what changed between two rulebooks, and what that does to the odds",
		Example: `  tablec diff builtin:blackmoor house.toml
  tablec diff old/rules rules --format markdown`,
		Args:              takes(2, 2, "two rulebooks"),
		ValidArgsFunction: completeRulebooks,
		RunE: func(_ *cobra.Command, args []string) error {
			if err := oneOf("format", format, "text", "json", "markdown"); err != nil {
				return err
			}
			before, err := a.open(args[0])
			if err != nil {
				return err
			}
			after, err := a.open(args[1])
			if err != nil {
				return err
			}
			progress := a.startProgress("comparing the odds", 0)
			report := diff.Compare(before, after)
			progress.stop()
			write := map[string]func() []byte{"text": report.Text, "json": report.JSON, "markdown": report.Markdown}[format]
			_, err = a.out.Write(write())
			return err
		},
	}
	command.Flags().StringVar(&format, "format", "text", "text, json or markdown")
	return command
}
