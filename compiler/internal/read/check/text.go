package check

import (
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// describe checks the words that print with an item.
func (c *checker) describe(head *model.Item, item *decl.Item) {
	if item.Title != nil && syntax.HasInserts(head.Title) {
		head.Title = c.filledIn(item.Title, textPlace{item: item.ID, plain: true}).Text
	}
	head.Text = c.prose(item.Text, item.ID, item.HouseText)
	for _, assumed := range item.Assumed {
		head.Assumed = append(head.Assumed, c.prose(assumed, item.ID, item.HouseAssumed))
	}
	for _, code := range item.Allow {
		head.Allow = append(head.Allow, diag.Code(code.Text))
		if !slices.Contains(diag.WarningCodes(), diag.Code(code.Text)) {
			c.unknown(code, code.Text, code.Describe()+" is not the code of a warning, and only those can be allowed", "the warnings are", func() []string {
				return slice.Map(diag.WarningCodes(), func(code diag.Code) string { return string(code) })
			})
		}
	}
}

// prose reads text that is only printed. Braces that hold neither dice nor an item print as typed.
func (c *checker) prose(node *tree.Node, item string, house bool) model.Prose {
	return c.proseIn(node, textPlace{item: item}, house)
}

func (c *checker) proseIn(node *tree.Node, place textPlace, house bool) model.Prose {
	if node == nil {
		return model.Prose{}
	}
	typed, item := node.Text, place.item
	node = c.filledIn(node, place)
	prose := model.Prose{Source: node.Text, Written: typed, Origin: node, House: house}
	if !syntax.HasBraces(node.Text) || !c.affordBraces(node) {
		return prose
	}
	parts, _ := syntax.ParseText(node.Text)
	for _, written := range parts {
		var part model.Part
		var ok bool
		faults := c.aside(func() { part, ok = c.part(node, written) })
		if !ok {
			part = model.Part{Literal: node.Text[written.From:written.To]}
			subject := node.Text[written.Subject.From:written.Subject.To]
			if c.budgetSpent {
				c.diags.Merge(faults) // the spent budget is reported only once, perhaps in these
			} else if c.removed[ident.Of(subject)] {
				part.Literal = ident.Title(ident.Of(subject))
			} else if !c.offerInsert(node, written.Extent, item) && ident.Of(subject) == subject && faults.Errors() > 0 {
				d := c.diags.Warnf(diag.UnknownName, diag.Within(node, written.From, written.To), "there is no item %s to refer to", diag.Quote(subject))
				c.diags.Suggest(d.About(item), subject, "for a plain brace, type it twice; the items are", func() []string { return ids(c.book.Entries) })
			}
		}
		prose.Parts = append(prose.Parts, part)
	}
	return prose
}

func (c *checker) affordBraces(text *tree.Node) bool {
	const stepsForAReference = 60
	return c.afford(int64(strings.Count(text.Text, "{"))*stepsForAReference, text)
}

// cellParts reads the text of a cell, whose references are rolled.
func (c *checker) cellParts(node *tree.Node, table *model.Table) []model.Part {
	if !c.affordBraces(node) {
		return nil
	}
	written, errs := syntax.ParseText(node.Text)
	for _, err := range errs {
		err.Report(c.diags, node)
	}
	parts := make([]model.Part, 0, len(written))
	for _, w := range written {
		part, ok := c.part(node, w)
		if ok && part.Target != nil {
			at := diag.Within(node, w.From, w.To)
			target := c.declared[part.Target.Head().ID]
			ok = target.Table != nil && target.Table.Key.Roll != nil && target.Table.Across == nil
			if ok {
				c.draws = append(c.draws, draw{part, table, at})
			} else if target.Table == nil || target.Table.Key.At != nil {
				c.errorf(diag.Type, at, "%s is not a table that gives a row when it is rolled", target.ID).
					WithHint("braces in a cell roll on a table that has roll or entries; to only mention it, leave them out")
			}
		}
		if ok {
			parts = append(parts, part)
		}
	}
	return parts
}

func (c *checker) part(node *tree.Node, written syntax.TextPart) (model.Part, bool) {
	if written.Literal != "" {
		return model.Part{Literal: written.Literal}, true
	}
	inside := func(e syntax.Extent) (string, diag.Origin) {
		return node.Text[e.From:e.To], diag.Within(node, e.From, e.To)
	}
	whole, _ := inside(written.Extent)
	subject, subjectAt := inside(written.Subject)
	if target := c.book.ByID[ident.Of(whole)]; target != nil && !syntax.IsDice(subject) {
		return model.Part{Target: target}, true
	}
	part := model.Part{Distinct: written.Distinct}
	if written.Count != (syntax.Extent{}) {
		part.Dice = c.diceIn(inside(written.Count))
		if part.Dice == nil {
			return part, false
		}
		part.Target = c.book.ByID[ident.Of(subject)]
	} else if looksLikeDice(subject) && c.declared[ident.Of(subject)] == nil {
		part.Dice = c.diceIn(subject, subjectAt)
		return part, part.Dice != nil
	}
	if part.Target == nil && !c.isBroken(ident.Of(subject)) {
		c.unknown(subjectAt, subject, "there is no table "+diag.Quote(subject), "for a plain brace, type it twice; the tables are", func() []string { return ids(c.book.Tables) })
	}
	return part, part.Target != nil
}

func looksLikeDice(text string) bool {
	first, _, _ := strings.Cut(ident.Of(text), "_")
	return strings.ContainsAny(text, "([") || ident.IsDice(first) || text != "" && strings.IndexByte("0123456789-+", text[0]) >= 0
}
