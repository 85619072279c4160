package check

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// axisCheck is the checking of the keys down a table, or across a matrix.
type axisCheck struct {
	*checker
	table *model.Table
	decl  decl.Axis
	axis  *model.Axis
	what  string // "row" or "column"
	group string // in a table with several keys: those before this one, such as "Cleric"

	bounds   bounds
	required []model.Range // of ranges: what must be covered; nil if the keys decide
}

// writtenKey is the key of a row or a column.
type writtenKey struct {
	node  *tree.Node // nil in a row that has no cells
	house bool
}

// newAxis works out the kind and the type of a key. The type is Empty if the declaration is faulty.
func (c *checker) newAxis(table *model.Table, declared decl.Axis, what, defaultID, enumID string) *axisCheck {
	axis := &model.Axis{
		Name: model.Name{Label: declared.Label.String(), ID: cmp.Or(declared.Ident(), defaultID)},
		Unit: declared.Unit.String(), Signed: declared.Signed, Grouped: declared.Grouped, Align: alignOf(declared.Align),
	}
	a := &axisCheck{checker: c, table: table, decl: declared, axis: axis, what: what}
	before := c.diags.Errors()
	switch {
	case declared.At == nil:
		axis.Kind = model.Plain
	case isNamed(declared):
		axis.Kind, axis.Type = model.Named, c.enumType(enumID)
	default:
		a.declareTyped()
	}
	if declared.Modifier != nil && declared.Roll == nil {
		c.errorf(diag.UnknownKey, declared.Modifier, "only a roll has a modifier").WithHint(`take it out, or add the dice, as in roll = "2d6"`)
	}
	if c.diags.Errors() > before {
		axis.Type = model.Type{}
	}
	return a
}

func (a *axisCheck) declareTyped() {
	declared, axis := a.decl, a.axis
	axis.Type = intType
	if declared.Type != nil {
		axis.Type = a.typeNamed(declared.Type)
	}
	a.bounds = a.boundsOf(declared.Quantity, axis.Type)
	axis.Min, axis.Max = a.bounds.min, a.bounds.max
	switch kind := axis.Type.Kind; {
	case kind == model.Empty:
	case declared.Roll != nil && (kind != model.Int || declared.Thresholds || a.bounds != bounds{}):
		a.errorf(diag.Type, declared.At, "this table is rolled, so its keys are the totals of its dice").WithHint("keep either roll or this key")
	case declared.Roll != nil:
		axis.Kind = model.Rolled
		a.declareRoll()
	case declared.Thresholds && axis.Type.IsNumber():
		axis.Kind = model.Thresholds
	case declared.Thresholds:
		a.errorf(diag.Type, declared.Type, "thresholds are numbers").WithHint(`write type = "int" or "fraction", or take out thresholds`)
	case kind == model.Int:
		axis.Kind = model.Bands
		for _, end := range []*model.Value{a.bounds.min, a.bounds.max} {
			if end != nil && (end.N < -model.MaxKey || end.N > model.MaxKey) {
				a.errorf(diag.Limit, declared.At, "this key's min or max is too large").WithHint("a number may have 18 digits at most")
				return
			}
		}
	case kind == model.EnumKind, kind == model.Bool:
		axis.Kind = model.Typed
	case kind == model.Fraction:
		a.errorf(diag.Type, declared.Type, "fractions can only be keys as thresholds").WithHint("add thresholds = true, and give each row its lowest value")
	default:
		a.errorf(diag.Type, declared.Type, "a key cannot be %s", axis.Type).WithHint("for rows that have names, take out the type")
	}
}

func (a *axisCheck) declareRoll() {
	var totals []model.Range
	a.axis.Dice = a.diceIn(a.decl.Roll.Text, a.decl.Roll)
	if a.axis.Dice != nil {
		totals = a.totalsOf(a.axis.Dice, a.decl.Roll)
	}
	if totals == nil {
		a.axis.Type = model.Type{}
		return
	}
	var by model.Range
	if low := a.decl.Modifier.Get("min"); low != nil {
		by.Low = low.Int
	}
	if high := a.decl.Modifier.Get("max"); high != nil {
		by.High = high.Int
	}
	a.axis.Modifier = by
	switch {
	case by.Low > by.High && len(a.decl.Modifier.Fields) > 1:
		a.errorf(diag.BadRange, a.decl.Modifier, "the modifier's max is below its min").WithHint("swap the two")
	case min(by.Low, by.High) < -model.MaxKey || max(by.Low, by.High) > model.MaxKey:
		a.errorf(diag.Limit, a.decl.Modifier, "this modifier is too large").WithHint("a number may have 18 digits at most")
	case by == model.Range{}:
		a.required = totals
	default: // a roll with no modifier must find a row too
		a.required = sums(totals, []model.Range{{Low: min(by.Low, 0), High: max(by.High, 0)}})
	}
}

// readKeys reads the keys that are written out, and checks that they cover what they must.
func (a *axisCheck) readKeys(written []writtenKey) {
	axis := a.axis
	axis.Keys = make([]model.Key, len(written))
	for i, key := range written {
		axis.Keys[i] = model.Key{House: key.house, Origin: key.node}
	}
	switch {
	case axis.Kind == model.Rolled, axis.Kind == model.Bands:
		a.readRanges(written)
	case axis.Type.Kind == model.Empty:
	case axis.Kind == model.Thresholds:
		a.readThresholds(written)
	case axis.Kind == model.Typed, a.table.Outer != nil && axis != a.table.Across:
		a.readValues(written)
	default:
		axis.ByValue = make([]int, len(written))
		for i := range written {
			axis.Keys[i].Value, axis.ByValue[i] = model.EnumAt(i), i
		}
		axis.Numbers = numbersOf(axis, written)
	}
}

func (a *axisCheck) readRanges(written []writtenKey) {
	all, complete := make([]syntax.Ranges, len(written)), true
	for i, key := range written {
		if key.node == nil {
			complete = false
			continue
		}
		if a.group != "" && syntax.MeansAny(key.node.EnglishRanges()) {
			all[i].List = []model.Range{{Low: model.NoLow, High: model.NoHigh}}
			continue
		}
		var err *syntax.Error
		all[i], err = decl.KeyRanges(key.node)
		a.axis.Signed = a.axis.Signed || a.axis.Kind == model.Bands && hasPlus(key.node)
		if err != nil {
			err.Report(a.diags, key.node)
			complete = false
		}
	}
	if sides := a.decl.ReadZeros(all); sides > 0 && a.required != nil {
		a.numberFromZero(sides)
	}
	for i, ranges := range all {
		a.axis.Keys[i].Ranges, a.axis.Keys[i].Digits = ranges.List, uint8(ranges.Digits)
	}
	a.cover(written, complete)
}

// numberFromZero makes the die of a table that runs 00-99 show those numbers.
func (a *axisCheck) numberFromZero(sides int) {
	dice, throw := *a.axis.Dice, *a.axis.Dice.Expr.(*model.Throw)
	throw.Die.Low, dice.Expr = 0, &throw
	dice.Text, dice.Label = "d[0.."+strconv.Itoa(sides-1)+"]", dice.Text
	dice.Identity = dice.Text
	a.axis.Dice, a.required = &dice, sums(a.required, []model.Range{{Low: -1, High: -1}})
}

func (a *axisCheck) readThresholds(written []writtenKey) {
	last, first := -1, syntax.Closed
	for i, key := range written {
		if key.node == nil {
			continue
		}
		value, opening, ok := a.threshold(key.node, i == 0)
		if !ok || !a.within(a.bounds, value, key.node, "") {
			continue
		}
		a.axis.Keys[i].Value, a.axis.OpenAbove = value, opening == syntax.OrMore
		if i == 0 {
			first, a.axis.OpenBelow = opening, opening > syntax.OrMore
		}
		if last >= 0 {
			switch before, order := written[last].node, model.Compare(value, a.axis.Keys[last].Value); {
			case last == 0 && first == syntax.JustBelow:
				if order != 0 {
					a.errorf(diag.BadRange, key.node, "the %s after %s must start at that same number", a.what, before.Describe()).
						WithHint("correct one of the two numbers")
				}
			case order == 0:
				a.errorf(diag.Overlap, key.node, "two %ss start at %s", a.what, key.node.String()).WithNote(before, "starts there too").
					WithHint("give each %s its own lowest value", a.what)
			case order < 0:
				a.errorf(diag.BadRange, key.node, "thresholds must rise, and %s comes after %s", key.node.String(), before.String()).
					WithHint("put the %ss in rising order, or correct one of the two numbers", a.what)
			}
		}
		last = i
	}
}

// threshold reads a key that may be written open, as "6:1+" is. Only the first may be open below.
func (a *axisCheck) threshold(key *tree.Node, isFirst bool) (value model.Value, opening syntax.Opening, ok bool) {
	number, opening := syntax.ParseOpening(key.English())
	if opening > syntax.OrMore && !isFirst {
		a.errorf(diag.BadRange, key, "each %s gives its lowest value, so only the first can be %s", a.what, key.Describe()).
			WithHint("write the lowest value of this %s, and put the %[1]ss in rising order", a.what)
		return value, opening, false
	}
	if opening != syntax.Closed {
		key = tree.NewString(number, key.Span()) // which is in English now
	}
	_, grouped, _ := wholeNumber(key)
	a.axis.Grouped = a.axis.Grouped || grouped
	value, ok = a.literal(key, a.axis.Type)
	return value, opening, ok
}

// inGroup words the group that a finding is about, to end its message.
func (a *axisCheck) inGroup() string {
	if a.group == "" {
		return ""
	}
	return " under " + a.group
}

// domain returns every value of an enum or of bool.
func domain(t model.Type) []model.Value {
	if t.Kind == model.Bool {
		return []model.Value{model.BoolValue(false), model.BoolValue(true)}
	}
	values := make([]model.Value, len(t.Enum.Values))
	for i := range values {
		values[i] = model.EnumAt(i)
	}
	return values
}

func (a *axisCheck) readValues(written []writtenKey) {
	axis := a.axis
	size := 2
	if axis.Type.Kind == model.EnumKind {
		size = len(axis.Type.Enum.Values)
	}
	if !a.afford(int64(size), a.decl.At) {
		return
	}
	axis.ByValue = slices.Repeat([]int{-1}, size)
	has, faulty := make([]bool, size), 0
	for i, key := range written {
		value, ok := model.Value{}, false
		if key.node != nil {
			value, ok = a.literal(key.node, axis.Type)
		}
		switch {
		case !ok:
			faulty++
		case has[value.N]:
			a.errorf(diag.Duplicate, key.node, "%s has two %ss%s", diag.Quote(value.Plain(axis.Type)), a.what, a.inGroup()).
				WithNote(written[axis.ByValue[value.N]].node, "is the first").WithHint("take one out, or correct its name")
		default:
			axis.Keys[i].Value, axis.ByValue[value.N], has[value.N] = value, i, true
			if value.Kind == model.EnumKind {
				a.warnIfLoose(key.node, axis.Type.Enum.Values[value.N].Name, a.table.ID, axis.Kind == model.Named)
			}
		}
	}
	if axis.Kind == model.Named { // a group need not have every name
		return
	}
	a.lendRows(has)
	var missing []string
	for _, value := range domain(axis.Type) {
		if !has[value.N] {
			missing = append(missing, value.Plain(axis.Type))
		}
	}
	if len(missing) > faulty { // a misspelt key is likely the missing one
		hint, patch := "add a row for %s", `add = { %s = { like = %s } }`
		if a.what == "column" {
			hint, patch = "add %s to columns, and a cell for it to each row", `add_columns = [{ name = %s, like = %s }]`
		}
		a.errorf(diag.MissingRow, a.decl.At, "table %s has no %s for %s%s", a.table.ID, a.what, diag.Join(slice.Map(missing, diag.Quote), "or"), a.inGroup()).
			WithHint(hint, diag.Quote(missing[0])).
			WithPatchHint("under [patch.%s], write "+patch, a.table.ID, diag.Quote(missing[0]), diag.Quote(written[0].node.String()))
	}
}

// size returns how many keys makeKeys would make, or 0 after reporting that it cannot.
func (a *axisCheck) size() (size int64) {
	switch axis := a.axis; {
	case axis.Kind == model.Named:
		a.errorf(diag.MissingKey, a.decl.At, "there is no telling which %ss this table has", a.what).
			WithHint("list them in %ss; or, for one for each row of another table, give that table's id as the type of this key", a.what)
	case axis.Type.Kind == model.Empty:
		return 0
	case axis.Kind == model.Typed:
		return int64(len(domain(axis.Type)))
	case axis.Kind == model.Bands && a.bounds.min != nil && a.bounds.max != nil:
		a.required = []model.Range{{Low: a.bounds.min.N, High: a.bounds.max.N}}
	case axis.Kind != model.Rolled:
		a.errorf(diag.MissingKey, a.decl.At, "there is no telling which %ss this table has", a.what).
			WithHint(`list them in %ss, or give the key type = "int" with a min and a max`, a.what)
	}
	for _, r := range a.required {
		size += r.High - r.Low + 1
	}
	return size
}

// makeKeys makes a key for each value, where a formula fills the table.
func (a *axisCheck) makeKeys() {
	axis := a.axis
	if axis.Kind == model.Typed {
		for i, value := range domain(axis.Type) {
			house := axis.Type.Kind == model.EnumKind && axis.Type.Enum.Values[i].House
			axis.Keys, axis.ByValue = append(axis.Keys, model.Key{Value: value, House: house, Origin: a.decl.At}), append(axis.ByValue, i)
		}
		return
	}
	size := a.size()
	axis.Keys, axis.Spans = make([]model.Key, 0, size), make([]model.Span, 0, size)
	for _, r := range a.required {
		for n := r.Low; n <= r.High; n++ {
			axis.Spans = append(axis.Spans, model.Span{Range: model.Range{Low: n, High: n}, Index: len(axis.Keys)})
			axis.Keys = append(axis.Keys, model.Key{Ranges: []model.Range{{Low: n, High: n}}, Origin: a.decl.At})
		}
	}
}
