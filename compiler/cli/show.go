package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/spf13/cobra"

	"github.com/tablec/tablec/compiler/internal/command/play"
	"github.com/tablec/tablec/compiler/internal/emit/export"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/present"
	"github.com/tablec/tablec/compiler/internal/sheet/terminal"
)

func (a *app) showCommand() *cobra.Command {
	var q asking
	command := &cobra.Command{
		Use:   "show [ID]",
		Short: "List a rulebook's items, or print one",
		Example: `  tablec show armor -r builtin:blackmoor
  tablec show values -r builtin:blackmoor
  tablec show -r rules.toml`,
		Args:              takes(0, 1, "one id at most"),
		ValidArgsFunction: q.completeItems(func(model.Entry) bool { return true }),
		RunE: func(_ *cobra.Command, args []string) error {
			book, err := q.open(a)
			if err != nil {
				return err
			}
			if len(args) == 0 {
				return a.list(book, q.json)
			}
			if values, found := play.Values(book, args[0]); found {
				a.printValues(book, values, q.json)
				return nil
			}
			entry, err := play.Entry(book, args[0])
			switch {
			case err != nil:
			case q.json:
				a.out.Write(export.Entry(entry))
			default:
				a.printEntry(book, entry)
			}
			return err
		},
	}
	q.addFlags(command)
	return command
}

func (a *app) printEntry(book *model.Book, entry model.Entry) {
	a.out.WriteString(terminal.Block(present.Entry(book, entry), a.stdout.options()))
	if procedure, ok := entry.(*model.Procedure); ok {
		a.out.WriteString("\n" + terminal.Block(inputsOf(procedure), a.stdout.options()))
	}
}

func (a *app) printValues(book *model.Book, values []*model.NamedValue, asJSON bool) {
	switch {
	case asJSON:
		a.out.Write(export.NamedValues(values))
	case len(values) == 0:
		a.out.WriteString("This rulebook has no [values].\n")
	default:
		var rows [][]string
		for _, value := range values {
			text := present.SpellerOf(book).Cell(value.Value, &model.Column{Type: value.Type, Unit: value.Unit, Signed: value.Signed})
			if value.Was != "" {
				text += " (was " + value.Was + ")"
			}
			rows = append(rows, []string{value.ID, value.Type.String(), text})
		}
		a.out.WriteString(terminal.Block(textTable("Values", []string{"Id", "Type", "Value"}, rows), a.stdout.options()))
	}
}

func textTable(title string, heads []string, rows [][]string) *doc.Block {
	table := &doc.Table{}
	for _, head := range heads {
		table.Columns = append(table.Columns, doc.Column{Head: doc.Cell{Text: doc.Plain(head)}})
	}
	for _, texts := range rows {
		var row doc.Row
		for _, text := range texts {
			row.Cells = append(row.Cells, doc.Cell{Text: doc.Plain(terminal.Safe(text))})
		}
		table.Rows = append(table.Rows, row)
	}
	return &doc.Block{Title: terminal.Safe(title), Table: table}
}

// inputsOf tells how to call a procedure, which a sheet has no need to.
func inputsOf(procedure *model.Procedure) *doc.Block {
	if len(procedure.Inputs) == 0 {
		return &doc.Block{Title: procedure.ID + "() has no inputs"}
	}
	var rows [][]string
	for _, input := range procedure.Inputs {
		kind, fallback := input.Type.String(), "(required)"
		if input.Min != nil {
			kind += " from " + input.Min.Plain(input.Type)
		}
		if input.Max != nil {
			kind += " up to " + input.Max.Plain(input.Type)
		}
		if input.Default != nil {
			fallback = input.Default.Plain(input.Type)
		}
		rows = append(rows, []string{input.ID, kind, fallback})
	}
	if procedure.IsRecord {
		return textTable("Fields of "+procedure.ID, []string{"Field", "Type", "Default"}, rows)
	}
	return textTable("Inputs of "+procedure.ID, []string{"Input", "Type", "Default"}, rows)
}

func (a *app) list(book *model.Book, asJSON bool) error {
	type item struct {
		ID    string `json:"id"`
		Kind  string `json:"kind"`
		Title string `json:"title"`
	}
	items := []item{}
	var rows [][]string
	for _, entry := range book.Entries {
		head := entry.Head()
		items, rows = append(items, item{head.ID, model.KindOf(entry), head.Title}), append(rows, []string{head.ID, model.KindOf(entry), head.Title})
	}
	if asJSON {
		return json.NewEncoder(a.out).Encode(map[string][]item{"items": items})
	}
	a.out.WriteString(terminal.Block(textTable(book.Title, []string{"Id", "Kind", "Title"}, rows), a.stdout.options()))
	if len(book.Values) > 0 {
		a.out.WriteString("\n")
		a.printValues(book, book.Values, false)
	}
	return nil
}

func (a *app) lookupCommand() *cobra.Command {
	var (
		q      asking
		expand bool
		seed   = decimal(rand.Uint64())
	)
	command := &cobra.Command{
		Use:   "lookup TABLE KEY...",
		Short: "Print one row of a table, or one cell of a matrix",
		Example: `  tablec lookup armor chainmail -r builtin:blackmoor
  tablec lookup wound_chance 7 "Plate + shield" -r builtin:blackmoor --json`,
		Args:              takes(2, math.MaxInt, "a table and its keys"),
		ValidArgsFunction: q.completeItems(isTable),
		RunE: func(_ *cobra.Command, args []string) error {
			book, err := q.open(a)
			if err != nil {
				return err
			}
			found, err := play.Lookup(book, args[0], args[1:])
			if errors.Is(err, play.ErrNoRow) {
				a.complain(err)
				return faultInRules
			}
			if err == nil && expand {
				err = found.Expand(play.Random(rand.New(rand.NewPCG(uint64(seed), 0))))
			}
			if err == nil {
				a.printFound(found, q.json)
			}
			return a.failed(err)
		},
	}
	q.addFlags(command)
	command.Flags().BoolVar(&expand, "expand", false, expandHelp)
	command.Flags().Var(&seed, "seed", "with --expand, give the same rolls every time")
	command.Flags().Lookup("seed").DefValue = "0"
	return command
}

func (a *app) printFound(found *play.Found, asJSON bool) {
	if asJSON {
		fmt.Fprintf(a.out, "{\"value\":%s}\n", export.Value(found.Value, found.Type))
		return
	}
	for _, line := range found.Lines() {
		fmt.Fprintln(a.out, terminal.Safe(line))
	}
}
