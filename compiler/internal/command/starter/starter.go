// Package starter writes the first file of a new rulebook.
package starter

import (
	"bytes"
	"strconv"
	"strings"
	"text/template"

	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
	"github.com/tablec/tablec/compiler/internal/read/toml"
	"github.com/tablec/tablec/templates/starter"
)

// SchemaFile is the name by which a new rulebook points editors at the JSON Schema.
const SchemaFile = "tablec.schema.json"

// blanks fills a template. Its strings are TOML.
type blanks struct {
	Schema, Title, Extends, NewTable string
	Number, Cell, Step               *example
}

// example is a patch that restates what the base says, as a place to start.
type example struct {
	Item, Key, Column, Value, Sentence string
}

// Rulebook returns a small game that shows each kind of item.
func Rulebook(name string) []byte {
	return fill(starter.Rulebook, blanks{Title: toml.Quote(ident.Title(name))})
}

// HouseRules returns house rules that change nothing yet, with examples drawn from their base.
func HouseRules(base *model.Book, extends string) []byte {
	b := blanks{Title: toml.Quote(base.Title + ", our way"), Extends: toml.Quote(extends), NewTable: "fumble", Cell: cellExample(base), Step: stepExample(base)}
	b.Number = numberExample(base)
	for base.ByID[b.NewTable] != nil {
		b.NewTable = "our_" + b.NewTable
	}
	return fill(starter.HouseRules, b)
}

func fill(text string, b blanks) []byte {
	var filled bytes.Buffer
	b.Schema = SchemaFile
	template.Must(template.New("").Parse(text)).Execute(&filled, b)
	return filled.Bytes()
}

// cellExample picks a number in a table, one with named rows if it can.
func cellExample(book *model.Book) (found *example) {
	for _, table := range book.Tables {
		for i, column := range table.Columns {
			cell, first := table.Rows[0].Cells[i].Value, table.Key.Keys[0]
			if table.Across != nil || column.Formula != "" || cell.Kind != model.Int {
				continue
			}
			e := &example{Item: toml.Key(table.ID), Column: toml.Key(column.ID), Value: strconv.FormatInt(cell.N, 10)}
			if table.Key.Kind == model.Named {
				e.Key = toml.Quote(first.Value.Plain(table.Key.Type))
				return e
			}
			if found == nil && first.Ranges != nil && !table.IsList {
				e.Key, found = toml.Quote(syntax.FormatRanges(first.Ranges)), e
			}
		}
	}
	return found
}

// stepExample picks the step that is shortest with its sentence, among those that compare.
func stepExample(book *model.Book) (found *example) {
	for _, procedure := range book.Procedures {
		for _, step := range procedure.Steps {
			e := &example{Item: toml.Key(procedure.ID), Key: toml.Key(step.ID), Value: toml.Quote(step.Source), Sentence: toml.Quote(step.Sentence.Written)}
			if step.Sentence.Source != "" && !procedure.GivesWay && step.Expr.Type().Kind == model.Bool && (found == nil || len(e.Value+e.Sentence) < len(found.Value+found.Sentence)) {
				found = e
			}
		}
	}
	return found
}

// numberExample picks a whole number among the values: a target if there is one, as those are changed most.
func numberExample(book *model.Book) (found *example) {
	for _, value := range book.Values {
		if value.Type.Kind == model.Int && (found == nil || strings.HasSuffix(value.ID, "target")) {
			found = &example{Key: toml.Key(value.ID), Value: value.Value.Plain(value.Type)}
		}
	}
	return found
}
