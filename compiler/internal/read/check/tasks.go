package check

import (
	"errors"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/model"
)

// taskKey names a part that others depend on. It has one field set.
// A computed column stands apart from its table, so that its formula may call a procedure that reads the table.
type taskKey struct {
	table     *model.Table
	column    *model.Column
	procedure *model.Procedure
}

// task is the checking of one part, which is done when something first needs it.
type task struct {
	name string
	run  func(*task) // nil once it has begun
	busy bool

	ok     bool // it can be run: it has no fault, nor has anything that it needs
	rolls  bool // a procedure throws dice
	calls  int  // how deep a procedure's calls go
	height int  // how deep the expressions go, through calls
}

// need checks a part on demand, depth first, and reports a cycle at origin, the expression that needs it.
// It returns nil if not even the part's types are known.
func (c *checker) need(key taskKey, origin diag.Origin) *task {
	t := c.tasks[key]
	switch {
	case t == nil && c.declared == nil && key.procedure != nil:
		return &task{ok: true, rolls: true}
	case t == nil:
		return &task{ok: true}
	case t.busy:
		circle := slice.Map(c.running[slices.Index(c.running, t):], func(t *task) string { return t.name })
		if len(circle) > 8 {
			circle = append(circle[:7], "…")
		}
		c.errorf(diag.Cycle, origin, "%s needs itself: %s → %s", t.name, strings.Join(circle, " → "), t.name).
			WithHint("break the circle: move what they share into a procedure or a column of its own")
		return nil
	case t.run == nil:
		return t
	case len(c.running) > model.MaxNesting:
		c.tooDeep(origin)
		return nil
	}
	run, errorsBefore := t.run, c.diags.Errors()
	t.run, t.busy, c.running = nil, true, append(c.running, t)
	run(t)
	t.busy, c.running = false, c.running[:len(c.running)-1]
	t.ok = t.ok && c.diags.Errors() == errorsBefore
	return t
}

func (c *checker) tooDeep(origin diag.Origin) {
	c.errorf(diag.Limit, origin, "calls and formulas lead deeper here than the limit of 100").WithHint("merge some of them")
}

// afford charges steps to the budget of work, and reports an error at origin if that is used up.
func (c *checker) afford(steps int64, origin diag.Origin) bool {
	err := c.budget.Spend(steps)
	if err != nil {
		c.failed(err, origin, "")
	}
	return err == nil
}

// failed reports why something could not be worked out. at is its formula or its dice, and given words the values.
func (c *checker) failed(err error, at diag.Origin, given string) {
	fault, ok := errors.AsType[*model.Fault](err)
	if !ok {
		fault = &model.Fault{Code: diag.RuleFailed, Message: err.Error()}
	}
	if c.budget.Left < 0 {
		if !c.budgetSpent {
			c.errorf(diag.Limit, at, "working this out takes the rulebook past its limit of work").
				WithHint("try fewer values, or fewer or smaller dice")
		}
		c.budgetSpent = true
		return
	}
	inside := fault.At
	if fault.Where == "" && inside != nil {
		at, inside = inside, nil
	}
	d := c.errorf(fault.Code, at, "%s%s", given, fault.Error()).WithHint(`narrow the values with min and max, or rule this case out with "if"`)
	if inside != nil {
		d.WithNote(inside, "is where it fails")
	}
}
