package check

import (
	"cmp"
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
	head.Image, head.HouseImage = c.stack.Images[item.Image], item.HouseImage
	head.RunsOn = item.Title != nil && item.Title.Text == ""
	head.Text = c.prose(item.Text, item.ID, item.HouseText)
	if table, ok := c.book.ByID[item.ID].(*model.Table); ok {
		for i := range table.Notes {
			table.Notes[i].Text = c.prose(item.Table.Notes[i].Text, item.ID, false)
		}
	}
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
		faults := c.aside(func() { part, ok = c.mention(node, written) })
		if !ok {
			part = model.Part{Literal: node.Text[written.From:written.To]}
			subject := node.Text[written.Subject.From:written.Subject.To]
			if c.budgetSpent {
				c.diags.Merge(faults) // the spent budget is reported only once, perhaps in these
			} else if c.removed[ident.Of(subject)] {
				part.Literal = cmp.Or(node.Text[written.Words.From:written.Words.To], ident.Title(ident.Of(subject)))
			} else if !c.offerInsert(node, written.Extent, item) && ident.Of(subject) == subject && written.Words == (syntax.Extent{}) && faults.Errors() > 0 {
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
func (c *checker) cellParts(node *tree.Node) []model.Part {
	if !c.affordBraces(node) {
		return nil
	}
	written, errs := syntax.ParseText(node.Text)
	for _, err := range errs {
		err.Report(c.diags, node)
	}
	return c.rolledParts(node, written)
}

// rolledParts checks the parts of text that can be expanded.
func (c *checker) rolledParts(node *tree.Node, written []syntax.TextPart) []model.Part {
	parts := make([]model.Part, 0, len(written))
	for _, w := range written {
		part, path, ok := c.part(node, w)
		at := diag.Within(node, w.From, w.To)
		target, isTable := part.Target.(*model.Table)
		switch {
		case w.Chance != syntax.Extent{} && !ok:
			part.Chance, part.Then = c.chanceIn(node, w.Chance), c.rolledParts(node, w.Then)
			ok = part.Chance != nil
		case ok && isTable:
			part.Strip = c.stripFor(target, path, at)
			c.draws = append(c.draws, draw{part, at})
		case ok && part.Target != nil:
			id := part.Target.Head().ID
			c.errorf(diag.Type, at, "%s is not a table that gives a row when it is rolled", id).
				WithHint("braces in a cell roll on a table; to only link to this, write [%s](#%s)", diag.Cut(part.Target.Head().Title), id)
			ok = false
		}
		if !ok { // a draft prints it as typed
			part = model.Part{Literal: node.Text[w.From:w.To]}
		}
		parts = append(parts, part)
	}
	return parts
}

func (c *checker) chanceIn(node *tree.Node, e syntax.Extent) *model.Value {
	written := tree.NewString(node.Text[e.From:e.To], diag.Within(node, e.From, e.To))
	chance, ok := c.literal(written, model.Type{Kind: model.Fraction, Chance: true})
	if !ok {
		return nil
	}
	if _, _, err := model.ChanceDie(chance); err != nil {
		c.errorf(diag.Limit, written, "%v", err).WithHint("round it")
		return nil
	}
	return &chance
}

// part checks a literal, dice or a reference, and also returns what follows the dot of {wild.forest}. It leaves a chance to its caller.
func (c *checker) part(node *tree.Node, written syntax.TextPart) (part model.Part, path string, ok bool) {
	if written.Literal != "" {
		return model.Part{Literal: written.Literal}, "", true
	}
	inside := func(e syntax.Extent) (string, diag.Origin) {
		return node.Text[e.From:e.To], diag.Within(node, e.From, e.To)
	}
	whole, _ := inside(written.Extent)
	subject, subjectAt := inside(written.Subject)
	english := strings.TrimSpace(tree.LanguageOf(node).ReadDice(subject))
	if target := c.book.ByID[ident.Of(whole)]; target != nil && !syntax.IsDice(english) {
		return model.Part{Target: target}, "", true
	}
	if written.Chance != (syntax.Extent{}) {
		return part, "", false
	}
	part.Distinct = written.Distinct
	part.Words, _ = inside(written.Words)
	if written.Count != (syntax.Extent{}) {
		if named := c.book.ByID[ident.Of(node.Text[written.Count.From:written.Subject.To])]; named != nil && !part.Distinct && part.Words != "" {
			return model.Part{Target: named, Words: part.Words}, "", true // as in {deck of fate|a card}
		}
		part.Dice = c.diceIn(inside(written.Count))
		if part.Dice == nil {
			return part, "", false
		}
	}
	if part.Dice != nil || !syntax.IsDice(english) {
		part.Target, path = c.splitReference(subject)
	}
	name, _, _ := strings.Cut(subject, ".")
	switch {
	case part.Target != nil:
		return part, path, true
	case c.isBroken(ident.Of(subject)), c.isBroken(ident.Of(name)):
	case part.Dice == nil && looksLikeDice(english) && c.declared[ident.Of(subject)] == nil:
		part.Dice = c.diceIn(subject, subjectAt)
		return part, "", part.Dice != nil
	default:
		c.unknown(subjectAt, name, "there is no table "+diag.Quote(name), "for a plain brace, type it twice; the tables are", func() []string { return ids(c.book.Tables) })
	}
	return part, "", false
}

// mention is part for text that is only printed.
func (c *checker) mention(node *tree.Node, written syntax.TextPart) (model.Part, bool) {
	part, path, ok := c.part(node, written)
	if ok && path != "" {
		part.Strip = c.stripFor(part.Target.(*model.Table), path, node)
		ok = c.fillStrips()
	}
	return part, ok
}

// expand lowers expand(text). Text in quotes may have braces too.
func (s *scope) expand(e *syntax.Call, _ *model.Type) model.Expr {
	text := s.as(e.Args[0].Value, textType)
	if !s.rollsDice(e) || text == nil {
		return nil
	}
	if quoted, isQuoted := e.Args[0].Value.(*syntax.Quoted); isQuoted && syntax.HasBraces(quoted.Text) {
		before := s.diags.Errors()
		parts := s.cellParts(tree.NewString(quoted.Text, diag.Outside(s.at(quoted))))
		s.checkDraws()
		if s.diags.Errors() > before || s.drawsAreFaulty {
			return nil
		}
		text = s.constant(quoted, textType, model.TextValue(quoted.Text, parts))
	}
	s.ok = s.ok && !s.drawsAreFaulty
	return &model.Expand{Node: s.node(e, textType), X: text}
}

func looksLikeDice(text string) bool {
	first, _, _ := strings.Cut(ident.Of(text), "_")
	return strings.ContainsAny(text, "([") || ident.IsDice(first) || text != "" && strings.IndexByte("0123456789-+", text[0]) >= 0
}
