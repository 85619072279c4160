package diff

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/model"
)

// Positions and pointers cannot be compared between two books. These functions build canonical strings from ids
// instead: two are equal exactly when the things mean the same. They are only compared, and never printed.

func valueIdentity(v model.Value, t model.Type) string {
	switch v.Kind {
	case model.EnumKind:
		return t.Enum.Values[v.N].ID
	case model.DiceKind:
		return v.Dice().Identity
	case model.Text:
		return textIdentity(v.S, v.Parts())
	case model.RowKind:
		var cells []string
		for i, cell := range t.Table.Rows[v.N].Cells {
			cells = append(cells, t.Table.Columns[i].ID+"="+valueIdentity(cell.Value, t.Table.Columns[i].Type))
		}
		return setIdentity(cells)
	case model.Record:
		var fields []string
		for i, field := range v.Items() {
			step := t.Procedure.Output(i)
			fields = append(fields, step.ID+"="+valueIdentity(field, step.Expr.Type()))
		}
		return setIdentity(fields)
	case model.List:
		return fmt.Sprintf("%q", slice.Map(v.Items(), func(item model.Value) string { return valueIdentity(item, *t.Elem) }))
	}
	return v.Plain(t)
}

func setIdentity(members []string) string {
	return fmt.Sprintf("%q", slices.Sorted(slices.Values(members)))
}

func textIdentity(source string, parts []model.Part) string {
	if parts == nil {
		return oneLine(source)
	}
	var text strings.Builder
	for _, part := range parts {
		text.WriteString(part.Literal)
		if part.Dice != nil {
			text.WriteString("\x00" + part.Dice.Identity + "\x00")
		}
		if part.Target != nil {
			text.WriteString("\x00" + part.Target.Head().ID + "\x00" + strconv.FormatBool(part.Distinct))
		}
		if part.Strip != nil {
			text.WriteString(part.Strip.Name.ID)
		}
		if part.Words != "" {
			text.WriteString("\x00" + part.Words + "\x00")
		}
		if part.Chance != nil {
			text.WriteString("\x00" + part.Chance.Rat().RatString() + strconv.Quote(textIdentity("", part.Then)))
		}
	}
	return oneLine(text.String())
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// sourceIdentity is the canonical string for an expression of which the model keeps only the text.
func sourceIdentity(source string) string {
	return strings.ToLower(strings.Join(strings.Fields(source), ""))
}

func keyIdentity(axis *model.Axis, key model.Key) string {
	if key.Ranges == nil {
		return valueIdentity(key.Value, axis.Type)
	}
	var text []byte
	for _, r := range model.Union(key.Ranges) {
		text = binary.AppendVarint(binary.AppendVarint(text, r.Low), r.High)
	}
	return string(text)
}

// exprIdentity spells an expression of a procedure, or nil. An argument that equals its input's default counts as not given.
func exprIdentity(p *model.Procedure, whole model.Expr) string {
	if whole == nil {
		return ""
	}
	var text strings.Builder
	var write func(e model.Expr)
	write = func(e model.Expr) {
		fmt.Fprintf(&text, "(%T %q", e, nodeIdentity(p, e))
		call, isCall := e.(*model.Call)
		for i, child := range model.Children(e) {
			if isCall {
				input := call.Procedure.Inputs[call.Args[i].Input]
				if given, ok := child.(*model.Const); ok && input.Default != nil && model.Compare(given.Value, *input.Default) == 0 {
					continue
				}
				text.WriteString(input.ID)
			}
			write(child)
		}
		text.WriteByte(')')
	}
	write(whole)
	return text.String()
}

// nodeIdentity spells what a node has beside its operands.
func nodeIdentity(p *model.Procedure, e model.Expr) string {
	switch e := e.(type) {
	case *model.Const:
		return valueIdentity(e.Value, e.Typ)
	case *model.Local:
		return slotID(p, e.Slot)
	case *model.Unary:
		return fmt.Sprint(e.Op)
	case *model.Binary:
		return fmt.Sprint(e.Op)
	case *model.Repeat:
		return fmt.Sprint(e.Op)
	case *model.Fold:
		return fmt.Sprint(e.Op)
	case *model.Fail:
		return e.Message
	case *model.Throw:
		return fmt.Sprint(e.Die, e.Keep)
	case *model.VariableThrow:
		return fmt.Sprint(e.Die, e.Keep, e.Sides != nil)
	case *model.Again:
		return fmt.Sprint(e.Op, e.Most != nil)
	case *model.ListOp:
		return fmt.Sprint(e.Op)
	case *model.Draw:
		return e.Table.ID
	case *model.Lookup:
		return e.Table.ID
	case *model.RollOn:
		return e.Table.ID
	case *model.Pick:
		return fmt.Sprint(e.Table.ID, e.Rolled, e.Shift != nil)
	case *model.Call:
		return e.Procedure.ID
	case *model.Field:
		if owner := e.X.Type(); owner.Kind == model.Record {
			return owner.Procedure.Output(e.Index).ID
		}
		return e.X.Type().Table.Columns[e.Index].ID
	case *model.If, *model.Chance, *model.RollDice, *model.MakeList, *model.Map, *model.KeyOf, *model.Filled, *model.Has, *model.Exact,
		*model.Filter, *model.Expand, *model.Loop:
		return ""
	}
	panic(model.UnknownNode(e))
}

func slotID(p *model.Procedure, slot int) string {
	switch {
	case slot < len(p.Inputs):
		return p.Inputs[slot].ID
	case slot < p.SlotOf(len(p.Steps)):
		return p.Steps[slot-len(p.Inputs)].ID
	}
	return "it"
}
