package check

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/run/prove"
)

// proving says how hard to search for failures in play.
type proving struct {
	stepsEach, stepsInAll int64
	tellsDoubts           bool
	only                  map[string]bool // the ids of the procedures to search; nil for all
}

// Every check makes the quick search, since an addition that fails must give way alike for all commands.
var (
	quickly    = proving{stepsEach: 1_500_000, stepsInAll: 30_000_000}
	thoroughly = proving{stepsEach: 60_000_000, stepsInAll: 600_000_000, tellsDoubts: true}
)

// prove searches the procedures of a sound book for inputs and dice that make them fail.
func (c *checker) prove(how proving) {
	if c.diags.Errors() > 0 {
		return
	}
	for id := range c.declared {
		if c.isBroken(id) { // its fault was reported as it was read, and what uses it is unfinished
			return
		}
	}
	prover := prove.New(func(expression string) (model.Program, bool) {
		query := Ask(c.book, expression, &diag.List{})
		if query == nil {
			return model.Program{}, false
		}
		return query.Program, true
	})
	left := how.stepsInAll
	for _, p := range c.book.Procedures {
		if p.IsRecord || p.Failure != nil || how.only != nil && !how.only[p.ID] {
			continue
		}
		if !c.need(taskKey{procedure: p}, nil).ok { // it reads something, such as a value, whose fault was reported as it was read
			continue
		}
		share := max(min(how.stepsEach, left), 0)
		budget := &model.Budget{Left: share}
		result := prover.Procedure(p, budget)
		left -= share - budget.Left
		if result.Failure != nil {
			c.reportFailure(p, result)
		} else if result.Doubt != nil && how.tellsDoubts && !slices.Contains(p.Allow, diag.MayFail) {
			c.reportDoubt(p, result)
		}
	}
}

func (c *checker) reportFailure(p *model.Procedure, result prove.Result) {
	p.Failure = result.Failure
	if p.Failure.Seed != 0 {
		p.Failure.Message = "it does not end within the limit of work"
	}
	d := c.diags.Warnf(diag.MayFail, result.At, "%s can fail in play: %s", p.ID, p.Failure.Message).About(p.ID)
	d.Example = &p.Failure.Example
	if result.Within != nil {
		d.WithNote(result.Within, "is where it stops")
	}
	switch {
	case p.Failure.Endless || p.Failure.Seed != 0:
		d.WithHint("give it a way to end, or a limit such as times = \"100\"")
	case len(p.Inputs) == 0:
		d.WithHint("provide for this case with an if, or in the table")
	default:
		d.WithHint("provide for this case with an if or in the table, or rule it out with a min or a max on the input")
	}
	d.WithPatchHint("change this house rule, or also patch the table or the step so that it provides for this case")
}

func (c *checker) reportDoubt(p *model.Procedure, result prove.Result) {
	doubt := result.Doubt
	d := c.errorf(diag.Unproved, result.At, "%s could not be shown safe from %s, though no roll that fails was found", p.ID, doubt.Kind.Danger()).About(p.ID)
	switch {
	case doubt.Open != nil:
		d.WithHint("give %s both a min and a max", diag.Join(doubt.Open, "and"))
	case doubt.MayNotEnd():
		d.WithHint("give the loop a limit, such as times = \"100\"")
	case doubt.Widest != "":
		d.WithHint("bring the min and the max of %s closer, or guard this step with an if", doubt.Widest)
	default:
		d.WithHint("keep this value within bounds with min(…) and max(…), or guard the step with an if")
	}
	d.PatchHint = d.Hint
}

// again returns the search that finds again what is among some findings, and no more.
func (how proving) again(found *diag.List) proving {
	how.only = map[string]bool{}
	for _, d := range found.Sorted() {
		if d.Code == diag.MayFail || d.Code == diag.Unproved {
			how.only[d.Item] = true
		}
	}
	return how
}
