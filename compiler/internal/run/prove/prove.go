// Package prove shows that a procedure cannot fail, or finds inputs and dice for which it does.
//
// It is branch and bound. Package bounds clears a whole box of inputs at once. A box that it cannot clear is split,
// until the inputs that matter are single values, and then package failure settles the dice.
package prove

import (
	"math"
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/run/bounds"
	"github.com/tablec/tablec/compiler/internal/run/failure"
)

// Result is what came of a search. If it has neither a Failure nor a Doubt, the procedure is safe.
type Result struct {
	Failure *model.Failure
	Doubt   *Doubt
	At      diag.Origin // in the procedure
	Within  diag.Origin // of a Failure in something that it uses, the place there; or nil
}

// Doubt is a failure that was neither ruled out nor shown.
type Doubt struct {
	Kind   bounds.Kind
	Open   []string // the inputs that bear on it and lack a min or a max
	Widest string   // the one with the most values, or "" if only dice bear on it
}

// MayNotEnd reports whether the doubt is about a loop's ending.
func (d *Doubt) MayNotEnd() bool { return d.Kind == bounds.NeverEnds }

// Prover searches the procedures of one book.
type Prover struct {
	parse    func(expression string) (model.Program, bool)
	analyzer *bounds.Analyzer
	finder   *failure.Finder
}

// New returns a Prover. Every call that it tries goes through parse, so an example is sure to work when it is typed.
func New(parse func(expression string) (model.Program, bool)) *Prover {
	return &Prover{parse: parse, analyzer: bounds.New(), finder: failure.NewFinder()}
}

// Procedure searches one procedure. A first look at it is free.
func (pr *Prover) Procedure(p *model.Procedure, budget *model.Budget) Result {
	s := &search{Prover: pr, p: p, budget: budget, variables: variablesOf(p)}
	rough := s.sorted(pr.analyzer.Roughly(p))
	if rough.real == nil && !rough.runsOffATable() {
		return Result{}
	}
	s.dependence = dependenceOf(p)
	whole := box(slice.Map(s.variables, func(v variable) domain { return domainOf(v.Input) }))
	// Guesses come first, as the analysis of a long loop can use up the budget.
	if rough.real != nil {
		s.guess(whole, 8)
	}
	if s.result.Failure != nil {
		return s.result
	}
	all := s.suspects(whole)
	s.search(whole, all)
	// An open end excuses no failure that the input's own default brings about.
	if anchored, differs := whole.anchored(); differs && all.runsOffATable() && s.result == (Result{}) {
		s.search(anchored, s.suspects(anchored))
	}
	return s.result
}

type search struct {
	*Prover
	p          *model.Procedure
	budget     *model.Budget
	variables  []variable
	dependence dependence
	ranAway    bool // a whole roll's budget has been spent on one call
	result     Result
}

func (s *search) search(b box, in suspects) {
	if in.real == nil {
		return
	}
	kept := max(s.budget.Left, 0) / 4 // for guesses, should one part of the box use up the rest
	s.budget.Left -= kept
	s.settle(b, in)
	s.budget.Left += kept
	if s.result.Doubt != nil {
		s.guess(b, 64)
	}
}

// suspects is the failures that may happen in a box.
type suspects struct {
	real    []bounds.Failure
	excused []bounds.Failure // error(…), and what comes of an open end
}

// analysisSteps is the work of analysing a procedure, for each node that it visits.
const analysisSteps = 100

func (in suspects) runsOffATable() bool {
	return slices.ContainsFunc(in.excused, func(f bounds.Failure) bool { return f.Kind == bounds.NoRow || f.Kind == bounds.NoColumn })
}

func (s *search) suspects(b box) suspects {
	inputs, _ := b.abstract(s.analyzer, s.p)
	return s.sorted(s.analyzer.Given(s.p, inputs))
}

func (s *search) sorted(facts *bounds.Facts) (found suspects) {
	s.budget.Left -= analysisSteps * (10 + facts.Effort)
	for _, f := range facts.Failures {
		if s.isExcused(f) {
			found.excused = append(found.excused, f)
		} else {
			found.real = append(found.real, f)
		}
	}
	return found
}

// isExcused lets an open end run off a table, or past one of tablec's own limits.
func (s *search) isExcused(f bounds.Failure) bool {
	isFraction := func(v variable) bool { return v.Type.Kind == model.Fraction }
	if (f.Kind == bounds.Overflow || f.Kind == bounds.ChanceTooFine) && slices.ContainsFunc(s.variables, isFraction) {
		return true // how fine a fraction may be is an open end too
	}
	switch f.Kind {
	case bounds.Intended:
		return true
	case bounds.NoRow, bounds.NoColumn, bounds.Overflow, bounds.TooManyDice, bounds.TooManyItems, bounds.ChanceTooFine, bounds.InDice, bounds.OverBudget:
		return f.OpenEnded
	}
	return false
}

// narrowed returns the suspects of a part of the inputs. Those that lie on the way to an open end are cleared.
func (s *search) narrowed(b box) suspects {
	found := s.suspects(b)
	if found.real != nil && slices.ContainsFunc(b.rays(), func(ray box) bool { return s.budget.Left > 0 && s.suspects(ray).real == nil }) {
		found.real = nil
	}
	return found
}

// settle searches a box depth first.
func (s *search) settle(b box, in suspects) {
	if in.real == nil || s.result.Failure != nil {
		return
	}
	if s.budget.Left <= 0 {
		s.doubt(in)
		return
	}
	// A call that stops early says nothing of later steps, so what bears on an excused failure matters too.
	bears := s.dependence.inputs(slices.Concat(in.real, in.excused))
	parts, isWhole := s.bestSplit(b, bears)
	for _, part := range parts {
		s.settle(part.box, part.suspects)
	}
	if parts == nil {
		isWhole = s.try(b, in, s.budget.Left/2) && isWhole
	}
	if !isWhole {
		s.doubt(in)
	}
}

type part struct {
	box
	suspects
}

// bestSplit splits the variable that leaves the fewest suspects. It returns no parts if those that bear are all single.
func (s *search) bestSplit(b box, bears []bool) (best []part, isWhole bool) {
	bestScore := math.Inf(1)
	isWhole = true
	for i, v := range s.variables {
		if !bears[v.position] {
			continue
		}
		domains, whole := b[i].split()
		if list, ok := b[i].(subsets); ok && len(list.sure) > 1 && readsOrder(s.p) {
			whole = false
		}
		if domains == nil && best == nil {
			isWhole = isWhole && whole
		}
		if domains == nil || s.budget.Left <= 0 && best != nil {
			continue
		}
		var parts []part
		score, isAnyClear := 0.0, false
		for _, d := range domains {
			half := b.with(i, d)
			parts = append(parts, part{half, s.narrowed(half)})
			left := len(parts[len(parts)-1].real)
			score, isAnyClear = score+float64(left)/float64(len(domains)), isAnyClear || left == 0
		}
		if isAnyClear {
			return parts, whole
		}
		// Among equals, the variable with the fewest values is soonest done with.
		score += math.Log2(float64(b[i].abstract(s.analyzer).Count())+1) / 1000
		if score < bestScore {
			best, bestScore, isWhole = parts, score, whole
		}
	}
	return best, isWhole
}

// doubt keeps the first box that could not be settled.
func (s *search) doubt(in suspects) {
	if s.result.Failure != nil || s.result.Doubt != nil {
		return
	}
	s.result = Result{Doubt: &Doubt{Kind: in.real[0].Kind}, At: s.p.Origin}
	if node := s.dependence.place(in.real[0]); node != nil && node.Origin() != nil {
		s.result.At = node.Origin()
	}
	bears, most := s.dependence.inputs(in.real[:1]), int64(1)
	for _, v := range s.variables {
		if !bears[v.position] {
			continue
		}
		all := domainOf(v.Input).abstract(s.analyzer)
		if all.Open {
			s.result.Doubt.Open = append(s.result.Doubt.Open, v.name)
		}
		if isNumber := all.Kind == model.Int || all.Kind == model.Fraction; isNumber && all.Count() > most {
			s.result.Doubt.Widest, most = v.name, all.Count()
		}
	}
}
