package golang

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/tablec/tablec/compiler/internal/model"
)

// local returns a name like the given one that hides nothing, and that the function has not used.
func (f *function) local(like string) string {
	isTaken := func(name string) bool {
		return isReserved(name) || f.locals[name] > 0 || f.names.scope.owners[name] != nil
	}
	switch {
	case !isTaken(like):
	case f.stepName != "" && !strings.EqualFold(f.stepName, like):
		like = f.stepName + capitalize(like)
	default:
		like += "Value"
	}
	name := like
	for isTaken(name) {
		f.locals[like]++
		name = like + strconv.Itoa(max(f.locals[like], 2))
	}
	f.locals[name]++
	return name
}

// itemName names the variable for each item of a list.
func itemName(t model.Type) string {
	switch t.Kind {
	case model.EnumKind:
		return privateName(t.Enum.ID)
	case model.RowKind:
		return "card"
	}
	return "item"
}

// choiceName names the variable for an if inside a step: by what its branches read, or else by what it tests.
func (f *function) choiceName(e *model.If) string {
	if t := e.Typ; t.Kind == model.EnumKind {
		return itemName(t)
	}
	if name := cmp.Or(columnIn(e.Else), columnIn(e.Then)); name != "" {
		return privateName(name)
	}
	if name := f.firstNameIn(e.Cond); name != "" {
		return "by" + exportedName(name)
	}
	return "outcome"
}

// columnIn returns the id of the column or the output that an expression is, or "".
func columnIn(e model.Expr) string {
	switch e := e.(type) {
	case *model.Filled:
		return columnIn(e.Cell)
	case *model.Field:
		if t := e.X.Type(); t.Kind == model.RowKind {
			return t.Table.Columns[e.Index].ID
		}
		return e.X.Type().Procedure.Output(e.Index).ID
	}
	return ""
}

// firstNameIn returns the Go name of the first input or step that an expression reads, or "".
func (f *function) firstNameIn(e model.Expr) string {
	if read, ok := e.(*model.Local); ok && f.frame[read.Slot] != nil && f.frame[read.Slot].constant == nil {
		name := f.frame[read.Slot].text
		return name[strings.LastIndexByte(name, '.')+1:]
	}
	for _, operand := range model.Children(e) {
		if name := f.firstNameIn(operand); name != "" {
			return name
		}
	}
	return ""
}

// global returns a name for a new declaration of the package, which no variable of the function hides.
func (f *function) global(like string) string {
	for {
		name, _ := f.names.scope.take(like, &owner{kind: "an array of", id: like})
		if f.locals[name] == 0 {
			return name
		}
	}
}
