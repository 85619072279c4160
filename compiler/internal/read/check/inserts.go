package check

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/model/spell"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// Each {= …} is worked out and replaced before the rest of its text is read, so no later stage knows of it.

// textPlace says how to treat the {= …} in a piece of text.
type textPlace struct {
	item   string
	plain  bool              // it is not Markdown
	strict bool              // a fault is an error. In text that is only printed it is a warning, and prints as typed
	inPlay map[string]string // the inputs and steps around it, and what they are
}

// insertKey names a {= …}. Every assembly of a stack shares its nodes.
type insertKey struct {
	text *tree.Node
	from int
}

// filledIn returns text with each {= …} replaced by what it prints.
func (c *checker) filledIn(node *tree.Node, place textPlace) *tree.Node {
	if node == nil || !syntax.HasInserts(node.Text) || !c.affordBraces(node) {
		return node
	}
	var text strings.Builder
	origin, copied := &filledOrigin{written: node}, 0
	for _, insert := range syntax.Inserts(node.Text) {
		printed, ok := c.printInsert(node, insert, place)
		if !ok && place.strict {
			printed, ok = "?", true // or the braces would be reported again
		}
		if ok && c.afford(int64(len(printed)), node) {
			text.WriteString(node.Text[copied:insert.From])
			text.WriteString(printed)
			copied = insert.To
			origin.joints = append(origin.joints, joint{text.Len(), copied})
		}
	}
	text.WriteString(node.Text[copied:])
	return tree.NewString(text.String(), tree.Spoken{StringOrigin: origin, Language: tree.LanguageOf(node)})
}

// filledOrigin places the bytes of text that has been filled in.
type filledOrigin struct {
	written *tree.Node
	joints  []joint
}

// joint is the end of a {= …}, in the new text and in the old.
type joint struct{ filled, written int }

func (o *filledOrigin) Span() diag.Span { return o.written.Span() }

func (o *filledOrigin) Inner(from, to int) diag.Span {
	from, to = o.offset(from), o.offset(to)
	return o.written.Inner(min(from, to), to)
}

func (o *filledOrigin) offset(filled int) int {
	written := filled
	for _, j := range o.joints {
		if j.filled > filled {
			return min(written, j.written)
		}
		written = j.written + filled - j.filled
	}
	return written
}

func (c *checker) printInsert(node *tree.Node, insert syntax.Insert, place textPlace) (printed string, ok bool) {
	formula, key := node.Text[insert.Formula.From:insert.Formula.To], insertKey{node, insert.From}
	if id := ident.Of(formula); id == formula && c.values[id] == nil && c.declared[id] != nil {
		return node.Text[insert.From:insert.To], true // before there were values, this referred to the item
	}
	faults := c.aside(func() {
		expr, value := c.workOut(formula, diag.Within(node, insert.Formula.From, insert.Formula.To), nil, place.inPlay)
		if expr != nil {
			printed, ok = c.spelled(expr, value, node.Text[:insert.From], node.Text[insert.To:], place.plain), true
		}
	})
	if ok {
		c.printed[key] = printed
	} else if before, known := c.printedInBase(key); known {
		printed, ok = before, true
	}
	for _, d := range faults.Sorted() {
		inside := d.Severity == diag.Error && isInside(d.At, node) && d.Code != diag.Limit
		switch {
		case inside && ok:
			continue
		case inside && !place.strict:
			d.Severity = diag.Warning
			if d.About(place.item).Code != diag.UnknownName {
				d.Code = diag.BadExpression
			}
		}
		c.diags.Add(d)
	}
	return printed, ok
}

func isInside(at diag.Origin, node *tree.Node) bool {
	inner, outer := diag.SpanOf(at), node.Span()
	return inner.File == outer.File && inner.Start >= outer.Start && inner.End <= outer.End
}

// printedInBase returns what a {= …} in a built-in prints with no house rules. That stands where they take away what it
// reads, as they may have been written when the sentence still had a plain number.
func (c *checker) printedInBase(key insertKey) (string, bool) {
	if c.stack == nil || !c.stack.IsBuiltin(c.layerOf(key.text)) || c.stack.Top() == 0 {
		return "", false
	}
	if c.basePrinted == nil {
		base := c.stack.UpTo(0)
		var unheard diag.List
		declared, _ := base.Assemble(math.MaxInt, &unheard)
		c.basePrinted = checkItems(base, declared, &model.Budget{Left: model.CompileSteps}, &unheard).printed
	}
	printed, known := c.basePrinted[key]
	return printed, known
}

// workOut evaluates an expression that needs no inputs, as a type unless want is nil. It returns a nil Expr if it cannot.
func (c *checker) workOut(text string, origin diag.Origin, want *model.Type, inPlay map[string]string) (model.Expr, model.Value) {
	s := c.newScope(inFormula)
	s.inText, s.inPlay = true, inPlay
	expr := s.lower(text, origin, want)
	if !s.ok || !c.afford(cost(expr), origin) {
		return nil, model.Value{}
	}
	if t := expr.Type(); want == nil && (t.Kind == model.RowKind || t.Kind == model.Record) {
		c.errorf(diag.Type, origin, "this gives %s, and only one value can be printed", describe(t)).WithHint("%s", conversionHint(t, intType))
		return nil, model.Value{}
	}
	value, err := c.machine().Eval(expr, make([]model.Value, s.slots))
	if err != nil {
		c.failed(err, origin, "")
		return nil, model.Value{}
	}
	return expr, value
}

// insertedLiteral reads a default, a bound or a cell that is nothing but a {= …} with the id of a value in it, or
// arithmetic on such. It reports whether the node is one.
func (c *checker) insertedLiteral(node *tree.Node, t model.Type) (value model.Value, ok, isOne bool) {
	if t.Kind == model.Text || t.Kind == model.Empty || !strings.HasPrefix(node.Text, "{=") || c.declared == nil {
		return value, false, false
	}
	inserts := syntax.Inserts(node.Text)
	if len(inserts) != 1 || inserts[0].To != len(node.Text) {
		return value, false, false
	}
	at := inserts[0].Formula
	formula, origin := node.Text[at.From:at.To], diag.Within(node, at.From, at.To)
	// The tables and procedures may not have been checked yet.
	if slices.ContainsFunc(syntax.Words(formula), func(id string) bool { return c.declared[id] != nil && c.values[id] == nil }) {
		c.errorf(diag.Type, origin, "outside text, {= …} can read only values").WithHint("give the number an id under [values], or use a column with a formula")
		return value, false, true
	}
	expr, value := c.workOut(formula, origin, &t, nil)
	if expr != nil && (value.IsWide() || t.Chance && !isChance(value)) {
		c.errorf(diag.Type, origin, "this gives %s, which is not %s that can stand here", diag.Cut(value.Plain(t)), describe(t)).WithHint("correct the formula")
		return value, false, true
	}
	return value, expr != nil, true
}

// deferText leaves the {= …} in a text cell to a task of its column, as they may read any table.
func (c *checker) deferText(table *model.Table, column *model.Column, fill func()) {
	key := taskKey{column: column}
	c.deferred[column] = append(c.deferred[column], fill)
	if c.tasks[key] == nil {
		c.tasks[key] = &task{name: table.ID + "." + column.ID, run: func(t *task) {
			for _, fill := range c.deferred[column] {
				fill()
			}
			t.ok = true
		}}
	}
}

// textWithInserts reads a text cell that has a {= …}.
func (c *checker) textWithInserts(node *tree.Node, table *model.Table) model.Value {
	filled := c.filledIn(node, textPlace{item: table.ID, strict: true})
	if !syntax.HasBraces(filled.Text) {
		return model.TextValue(filled.Text, nil)
	}
	return model.TextValue(filled.Text, c.cellParts(filled))
}

// offerInsert warns of braces that hold a formula, and so print it. It reports whether it did.
func (c *checker) offerInsert(node *tree.Node, braces syntax.Extent, item string) bool {
	formula := strings.TrimSpace(node.Text[braces.From+1 : braces.To-1])
	if !slices.ContainsFunc(syntax.Words(formula), func(id string) bool {
		return c.values[id] != nil || c.declared[id] != nil || id == "odds" || id == "mean"
	}) {
		return false
	}
	s := c.newScope(inFormula)
	faults := c.aside(func() { s.lower(formula, node, nil) })
	for _, d := range faults.Sorted() {
		if !isInside(d.At, node) || d.Code == diag.Limit { // of a part that was first needed here
			c.diags.Add(d)
		}
	}
	code := diag.BadExpression
	if ident.Of(formula) == formula { // as any other word in braces that is no item
		code = diag.UnknownName
	}
	if s.ok {
		c.diags.Warnf(code, diag.Within(node, braces.From, braces.To), "these braces print the formula itself, and not what it comes to").
			WithHint("to print the result, write {= %s}; for a plain brace, type it twice", diag.Cut(formula)).About(item)
	}
	return s.ok
}

// spelled words the value of a {= …}. One that only reads a value or a cell has its sign and unit, unless the text around it does.
func (c *checker) spelled(e model.Expr, v model.Value, before, after string, plain bool) string {
	escape := markdownEscaper
	if plain {
		escape = func(text string) string { return text }
	}
	unit, signed := styleOf(e)
	var text string
	switch t := e.Type(); v.Kind {
	case model.Text:
		return v.S
	case model.Int, model.Fraction:
		text = c.book.Language.Number(spelledNumber(v, t, !hasMean(e)))
		if signed && v.Rat().Sign() > 0 && !strings.HasSuffix(before, "+") {
			text = "+" + text
		}
	case model.DiceKind:
		text = escape(c.book.Language.Dice(spelledDice(v.Dice())))
	case model.Bool:
		return strings.ToLower(c.book.Language.Word(map[bool]string{true: "yes", false: "no"}[v.IsTrue()]))
	case model.List:
		items := make([]string, len(v.Items()))
		for i, item := range v.Items() {
			items[i] = c.spelled(&model.Const{Node: model.Node{Typ: *t.Elem}}, item, "", "", plain)
		}
		return strings.Join(items, ", ")
	default:
		return escape(v.Plain(t))
	}
	if first, _ := utf8.DecodeRuneInString(unit); unit != "" && !strings.HasPrefix(strings.TrimLeft(after, " \u00a0"), unit) {
		if unicode.IsLetter(first) {
			text += " "
		}
		text += escape(unit)
	}
	return text
}

// spelledNumber gives a fraction as it was written; one that was worked out is a percentage if it is a chance, and a decimal unless it is simple.
func spelledNumber(v model.Value, t model.Type, mayBeFraction bool) string {
	const largestSimpleDenominator = 12
	switch {
	case v.Kind == model.Int:
		return spell.Integer(v.N, false)
	case v.S == "" && t.Chance:
		return spell.Percent(v.Rat())
	case v.S != "" || mayBeFraction && !v.IsWide() && v.D <= largestSimpleDenominator:
		return strings.TrimPrefix(spell.Fraction(v), "+")
	}
	places := 2
	if size, _ := v.Rat().Float64(); math.Abs(size) < 0.1 {
		places = 4
	}
	return strings.TrimSuffix(strings.TrimRight(spell.Decimal(v.Rat().Num(), v.Rat().Denom(), places), "0"), ".")
}

// spelledDice names a die that is not numbered from 1 as a referee would, such as "d10 (0–9)".
func spelledDice(dice *model.Dice) string {
	if throw, ok := dice.Expr.(*model.Throw); ok && strings.HasPrefix(dice.Text, "d[0..") && strings.HasSuffix(dice.Text, "]") {
		return fmt.Sprintf("d%d (0–%d)", throw.Die.Sides, throw.Die.Sides-1)
	}
	return strings.NewReplacer("-", spell.Minus, "*", "×").Replace(dice.Text)
}

func hasMean(e model.Expr) (found bool) {
	model.Walk(e, func(e model.Expr) {
		_, isExact := e.(*model.Exact)
		found = found || isExact
	})
	return found
}

// styleOf returns how the value or the cell that an expression reads is printed.
func styleOf(e model.Expr) (unit string, signed bool) {
	var column *model.Column
	switch e := e.(type) {
	case *model.Const:
		if e.Named != nil {
			return e.Named.Unit, e.Named.Signed
		}
	case *model.Filled:
		return styleOf(e.Cell)
	case *model.Lookup:
		column = e.Table.Columns[0]
	case *model.Pick:
		column = e.Table.Columns[0]
	case *model.Field:
		if row := e.X.Type(); row.Kind == model.RowKind {
			column = row.Table.Columns[e.Index]
		}
	}
	if column == nil {
		return "", false
	}
	return column.Unit, column.Signed
}

func markdownEscaper(text string) string {
	var escaped strings.Builder
	for _, r := range text {
		switch r {
		case '{', '}':
			escaped.WriteRune(r)
		case '\\', '*', '_', '[', ']', '<', '`', '~':
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
	}
	return escaped.String()
}
