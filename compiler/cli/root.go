package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/tablec/tablec/compiler/internal/base/files"
)

// addRootFlag gives --root to each command that reads rules. All reading goes through a.files, so that confines it.
func (a *app) addRootFlag(tablec *cobra.Command) {
	var folder string
	for _, command := range tablec.Commands() {
		if !slices.Contains([]string{"explain", "schema", "version"}, command.Name()) {
			command.Flags().StringVar(&folder, "root", "", "refuse to read any file outside this folder")
			command.MarkFlagDirname("root")
		}
	}
	tablec.PersistentPreRunE = func(command *cobra.Command, _ []string) error {
		if !command.Flags().Changed("root") {
			return nil
		}
		if folder == "" { // as from a variable that is not set, which must not switch the guard off
			return usageError(command, "--root needs a folder")
		}
		confined, err := files.Confined(folder)
		if err != nil {
			return fmt.Errorf("--root takes a folder: %s", files.Reason(err))
		}
		a.files = confined
		return nil
	}
}
