package check

import (
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// cellReader reads the cells of one column.
type cellReader struct {
	*gridCheck
	column  *model.Column
	written writtenColumn
	bounds  bounds

	hasBlanks             bool // several, so they are meant
	withPlus, withoutPlus bool // some number above zero is written so
}

// fill reads one position of each decl.Row into one of each model.Row.
func (r *cellReader) fill(from, to int) {
	fallback := r.fallback()
	for i, row := range r.decl.Rows {
		if r.misshapen[i] {
			continue
		}
		cell := &r.table.Rows[i].Cells[to]
		cell.Value, cell.Origin = fallback, row.At
		if r.isDeferred(r.written.Default) && (from >= len(row.Cells) || row.Cells[from] == nil || isBlank(row.Cells[from])) {
			r.readInto(&cell.Value, r.written.Default)
		}
		if from >= len(row.Cells) || row.Cells[from] == nil {
			continue
		}
		node := row.Cells[from]
		cell.Origin, cell.Marks = node, r.marksOn(node)
		if isBlank(node) && !r.isValue(node) {
			r.leaveEmpty(&cell.Value, node)
		} else {
			r.readInto(&cell.Value, node)
		}
	}
}

func (r *cellReader) isDeferred(node *tree.Node) bool {
	return node != nil && r.column.Type.Kind == model.Text && syntax.HasInserts(node.Text)
}

// readInto reads a cell now, or if it has a {= …} once all tables are filled.
func (r *cellReader) readInto(value *model.Value, node *tree.Node) {
	if !r.isDeferred(node) {
		*value = r.read(node)
		return
	}
	*value = model.TextValue(node.Text, nil)
	r.deferText(r.table, r.column, func() { *value = r.textWithInserts(node, r.table) })
}

// fallback returns the value of the cells that are empty.
func (r *cellReader) fallback() (value model.Value) {
	switch node, kind := r.written.Default, r.column.Type.Kind; {
	case r.isDeferred(node):
	case node != nil && (!isBlank(node) || r.isValue(node)):
		return r.read(node)
	case kind == model.List:
		return model.ListValue(nil)
	case node != nil && kind == model.Text:
		return model.TextValue(node.Text, nil)
	case node != nil:
		r.column.Optional = true
	}
	return value
}

// isValue reports whether a dash is the cell's value, and does not stand for none.
func (r *cellReader) isValue(blank *tree.Node) bool {
	dash, t := strings.TrimSpace(blank.Text), r.column.Type
	if dash == "" || t.Kind != model.EnumKind {
		return dash != "" && t.Kind == model.Text && !r.written.mayBeEmpty()
	}
	at, found := t.Enum.Find(dash)
	return found && (!r.written.mayBeEmpty() || t.Enum.Values[at].Label == dash)
}

func (r *cellReader) leaveEmpty(value *model.Value, blank *tree.Node) {
	t := r.column.Type
	holdsNumbers := t.IsNumber() || t.Kind == model.Mixed || t.Kind == model.DiceKind
	isRequired := r.written.At.Get("optional") != nil
	switch {
	case r.written.mayBeEmpty(), r.hasBlanks, t.Kind == model.Empty, t.Kind == model.List:
	case !isRequired && t.Kind == model.Text && len(givenAxes(r.table)) < len(r.table.Axes()) && r.hasSeveralBlanks():
		*value = model.TextValue("", nil) // a roll that gives nothing, which must not stop the game
	case !isRequired && (r.decl.IsPlain || holdsNumbers && strings.TrimSpace(blank.Text) != ""):
		r.column.Optional = true
	case !isRequired && r.hasSeveralBlanks():
		r.column.Optional, r.hasBlanks = true, true
	default:
		r.errorf(diag.Type, blank, "this cell is empty, and %s needs a value", r.columnWords()).
			WithHint("fill it in; or if cells may be empty, %s", r.howToDeclare("optional = true"))
	}
}

// hasSeveralBlanks reports whether more cells of the column are blank than one, which may be an oversight.
func (r *cellReader) hasSeveralBlanks() bool {
	blanks := 0
	for cell := range r.written.cells(r.decl) {
		if isBlank(cell) && !r.isValue(cell) {
			blanks++
		}
		if blanks > 1 {
			return true
		}
	}
	return false
}

func (r *cellReader) read(node *tree.Node) model.Value {
	t := r.column.Type
	if t.Kind != model.List {
		return r.readOne(node, t)
	}
	written := node.Items
	if node.Kind != tree.Array {
		written = []*tree.Node{node}
	}
	items := make([]model.Value, len(written))
	for i, item := range written {
		if item.Kind == tree.String && t.Elem.Kind == model.Text && syntax.HasBraces(item.Text) {
			r.errorf(diag.Type, item, "the items of a list are not rolled, so they cannot have braces").
				WithHint("write the items as one piece of text, with commas between")
			continue
		}
		items[i] = r.readOne(item, *t.Elem)
	}
	return model.ListValue(items)
}

func (r *cellReader) readOne(node *tree.Node, t model.Type) model.Value {
	if t.Kind == model.Int || t.Kind == model.Mixed {
		read := wholeNumber
		if r.written.Type != nil && t.Kind == model.Int {
			read = declaredWhole
		}
		if n, grouped, ok := read(node); ok {
			return r.number(node, n, grouped)
		}
		if value, ok, isInsert := r.insertedLiteral(node, intType); ok {
			return r.number(node, value.N, false)
		} else if isInsert {
			return value
		}
	}
	switch {
	case t.Kind == model.Empty:
		return model.Value{}
	case node.Kind == tree.Array && r.column.Type.Kind != model.List:
		r.errorf(diag.Type, node, "this is a list, and each cell of %s holds one value", r.columnWords()).
			WithHint("take off the brackets; or if lists belong here, %s", r.howToDeclare("many = true"))
		return model.Value{}
	case t.Kind == model.Mixed:
		return r.word(node)
	case t.Kind == model.Int && node.IsScalar(), r.written.Type == nil && node.IsScalar() && !isWrittenAs(node, t):
		r.reportMisfit(node, t)
		return model.Value{}
	case t.Kind == model.Text && node.Kind == tree.String && syntax.HasBraces(node.Text):
		return model.TextValue(node.Text, r.cellParts(node))
	case t.Kind == model.EnumKind && r.written.DeclaresEnum():
		at, found := findValue(t.Enum, node)
		if !found && decl.NameOf(node).Ident() == "" {
			return model.Value{} // reported where the enum was declared
		}
		if found {
			r.warnIfLoose(node, t.Enum.Values[at].Name, r.table.ID, true)
			return model.EnumAt(at)
		}
	}
	value, ok := r.literal(node, t)
	if ok && t.Kind == model.EnumKind {
		r.warnIfLoose(node, t.Enum.Values[value.N].Name, r.table.ID, false)
	}
	if ok && r.bounds != (bounds{}) {
		r.within(r.bounds, value, node, "")
	}
	return value
}

func (r *cellReader) number(node *tree.Node, n int64, grouped bool) model.Value {
	r.column.Grouped = r.column.Grouped || grouped
	if n > 0 && hasPlus(node) {
		r.withPlus = true
	} else if n > 0 {
		r.withoutPlus = true
	}
	if r.bounds != (bounds{}) {
		r.within(r.bounds, model.IntValue(n), node, "")
	}
	return model.IntValue(n)
}

// word reads a cell of a mixed column that is no number.
func (r *cellReader) word(node *tree.Node) model.Value {
	word := strings.TrimSpace(node.Text)
	switch {
	case isSlip(node) && r.written.Type == nil:
		r.reportMisfit(node, intType)
	case node.Kind != tree.String:
		r.errorf(diag.Type, node, "%s is neither a whole number nor a word, as the other cells of %s are", node.Describe(), r.columnWords()).
			WithHint("correct it, or put it in quotes to have it as a word")
	case syntax.HasBraces(word):
		r.errorf(diag.Type, node, "a word among numbers is not rolled, so it cannot have braces").
			WithHint(`take them out; or put every cell in quotes, and %s`, r.howToDeclare(`type = "text"`))
	default:
		if !r.mixedWords[word] {
			r.mixedWords[word], r.mixed.Values = true, append(r.mixed.Values, model.EnumValue{Name: model.Name{Label: word}, Origin: node})
		}
		return model.TextValue(word, nil)
	}
	return model.Value{}
}

// isWrittenAs reports whether a cell is of the kind that a column with no declared type takes.
func isWrittenAs(node *tree.Node, t model.Type) bool {
	return (t.Kind != model.Text || node.Kind == tree.String) && (t.Kind != model.Bool || node.Kind == tree.Bool)
}

func (r *cellReader) reportMisfit(node *tree.Node, t model.Type) {
	d := r.errorf(diag.Type, node, "%s is not %s", node.Describe(), describe(t))
	if r.written.Type == nil {
		d.Message += ", as the other cells of " + r.columnWords() + " are"
	}
	_, isFraction := syntax.ParseFraction(node.English())
	_, isMistyped := syntax.ParseInt(syntax.AsDigits(node.Text))
	switch {
	case t.Kind == model.Text:
		d.WithHint("put it in quotes")
	case t.Kind == model.Bool:
		d.WithHint("write true or false; or if the column is meant for words, put all its cells in quotes")
	case node.Kind == tree.Bool || node.Kind == tree.Date:
		d.WithHint("write digits alone, such as 3 or -1")
	case decl.HasMark(node.Text):
		d.WithHint(`this table has no notes to point to; add them, as in notes = { a = "Only by day." }`)
	case isFraction:
		d.WithHint("correct it; or if parts of a number belong here, %s", r.howToDeclare(`type = "fraction"`))
	case syntax.IsDice(node.English()):
		d.WithHint("correct it; or if dice belong here, %s", r.howToDeclare(`type = "dice"`))
	case isMistyped:
		d.WithHint("did you mean %s? If it is a word, %s", strings.TrimSpace(syntax.AsDigits(node.Text)), r.howToDeclare(`type = "mixed"`))
	default:
		d.WithHint("correct it; or if words belong among the numbers, %s", r.howToDeclare(`type = "mixed"`))
	}
}

func (r *cellReader) columnWords() string {
	switch {
	case r.table.Across != nil:
		return "this table"
	case r.column.Label == "":
		return "its column"
	}
	return "column " + diag.Quote(r.column.Label)
}

// howToDeclare words how to give the column a key, such as optional = true.
func (r *cellReader) howToDeclare(key string) string {
	switch {
	case r.table.Headless:
		return "name the columns, and give this one " + key
	case r.table.Across != nil && r.written.Type != nil && !strings.HasPrefix(key, "type"):
		return "write cell = { type = " + r.written.Type.Describe() + ", " + key + " }"
	case r.table.Across != nil:
		return "write cell = { " + key + " }"
	case r.written.At.Kind == tree.Table:
		return "give the column " + key
	}
	return "write the column as { name = " + diag.Quote(r.column.Label) + ", " + key + " }"
}
