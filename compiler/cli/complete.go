package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/tablec/tablec/compiler/internal/base/files"
	"github.com/tablec/tablec/compiler/internal/command/play"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/load"
	"github.com/tablec/tablec/compiler/internal/read/open"
	"github.com/tablec/tablec/compiler/internal/sheet/terminal"
)

// completeRulebooks offers the built-in rulebooks once a word starts like one, and otherwise leaves files to the shell.
func completeRulebooks(_ *cobra.Command, _ []string, typed string) (words []string, _ cobra.ShellCompDirective) {
	for _, name := range load.Builtins() {
		if len(typed) >= 3 && strings.HasPrefix("builtin:"+name, typed) {
			words = append(words, "builtin:"+name)
		}
	}
	return words, cobra.ShellCompDirectiveDefault
}

// completeItems offers the ids of the items that are wanted, and after a table's id the names of its keys.
func (q *asking) completeItems(wanted func(model.Entry) bool) cobra.CompletionFunc {
	return func(_ *cobra.Command, args []string, typed string) (words []string, _ cobra.ShellCompDirective) {
		offer := func(id, title string) {
			if strings.HasPrefix(id, typed) {
				words = append(words, id+"\t"+terminal.Safe(title))
			}
		}
		path, err := q.path()
		if err != nil {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		result, _ := open.Path(files.Disk{}, path)
		switch book := result.Book; {
		case book == nil:
		case len(args) == 0:
			for _, entry := range book.Entries {
				if wanted(entry) {
					offer(entry.Head().ID, entry.Head().Title)
				}
			}
		default:
			entry, _ := play.Entry(book, args[0])
			for _, value := range keyNames(entry, len(args)) {
				offer(value.ID, value.Label)
			}
		}
		return words, cobra.ShellCompDirectiveNoFileComp
	}
}

// keyNames returns the values of a table's key, counted from 1, if they have names.
func keyNames(entry model.Entry, which int) []model.EnumValue {
	table, ok := entry.(*model.Table)
	if !ok || which > len(table.Axes()) {
		return nil
	}
	if enum := table.Axes()[which-1].Type.Enum; enum != nil {
		return enum.Values
	}
	return nil
}

func isTable(entry model.Entry) bool {
	_, is := entry.(*model.Table)
	return is
}

func canRoll(entry model.Entry) bool {
	table, isTable := entry.(*model.Table)
	_, isProcedure := entry.(*model.Procedure)
	return isProcedure || isTable && table.CanRoll()
}
