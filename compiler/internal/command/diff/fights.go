package diff

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/run/eval"
)

// A procedure with a loop, such as a whole fight, has far too many cases, and the odds of each are dear. So a few typical
// ones are made from the bounds of its inputs. Seeded rolls, which are cheap, find those that the changes touch.
const (
	mostCasesOfALoop = 64 // up to this many are all tried
	representatives  = 3
	rollsOfAProbe    = 40
	mixedCandidates  = 12
	stepsToProbe     = 10_000_000
	stepsOfEnough    = 20_000_000 // no further case is begun after this much work
)

// uses reports whether an item is a procedure that has some kind of node, or calls one that has.
func uses(entry model.Entry, isKind func(model.Expr) bool) bool {
	seen := map[*model.Procedure]bool{}
	var has func(p *model.Procedure) bool
	has = func(p *model.Procedure) (found bool) {
		seen[p] = true
		p.Walk(func(e model.Expr) {
			call, isCall := e.(*model.Call)
			found = found || isKind(e) || isCall && !seen[call.Procedure] && has(call.Procedure)
		})
		return found
	}
	p, isProcedure := entry.(*model.Procedure)
	return isProcedure && has(p)
}

func loops(e model.Expr) bool {
	_, isLoop := e.(*model.Loop)
	return isLoop
}

func rolls(e model.Expr) bool {
	switch e := e.(type) {
	case *model.Throw, *model.VariableThrow, *model.Chance, *model.RollDice, *model.RollOn, *model.Draw, *model.Expand:
		return true
	case *model.Pick:
		return e.Rolled
	}
	return false
}

// helpersOfLoops finds the procedures with which a loop keeps its books: they take a record, and give one or roll nothing.
// Their shifts mean little alone, and show in those of the loop.
func helpersOfLoops(book *model.Book) map[model.Entry]bool {
	helpers := map[model.Entry]bool{}
	isRecord := func(t model.Type) bool { return t.Kind == model.Record && t.Procedure.IsRecord }
	var visit func(model.Expr)
	visit = func(e model.Expr) {
		call, isCall := e.(*model.Call)
		if !isCall || helpers[call.Procedure] {
			return
		}
		p := call.Procedure
		takes := slices.ContainsFunc(p.Inputs, func(input *model.Input) bool { return isRecord(input.Type) })
		gives := slices.ContainsFunc(outputSteps(p), func(step *model.Step) bool { return isRecord(step.Expr.Type()) })
		if takes && (gives || !uses(p, rolls)) && !uses(p, loops) {
			helpers[p] = true
			p.Walk(visit)
		}
	}
	for _, p := range book.Procedures {
		if slices.ContainsFunc(p.Steps, isLoop) {
			p.Walk(visit)
		}
	}
	return helpers
}

func (t *oddsComparison) tryRepresentatives() {
	tiers := t.candidates()
	chosen := t.touched(tiers)
	if chosen == nil {
		chosen = tiers[0][:1]
	}
	enough := t.budget.Left - stepsOfEnough
	for _, positions := range chosen {
		if t.budget.Left > enough {
			t.try(positions)
		}
	}
	if t.Cases > 0 {
		t.partly("It is played in rounds, so it was tried in just %s.", diag.Count(t.Cases, "typical case"))
	}
	t.explainGaps()
}

// touched returns a few cases in which the two versions make something different of the same dice, from the first tiers that have any.
func (t *oddsComparison) touched(tiers [][][]int) (chosen [][]int) {
	budget := &model.Budget{Left: min(t.budget.Left/4, stepsToProbe)}
	t.budget.Left -= budget.Left
	defer func() { t.budget.Left += max(budget.Left, 0) }()
	for _, tier := range tiers {
		found := make([]bool, len(tier))
		for seed, count := uint64(0), len(chosen); seed < rollsOfAProbe && count < representatives; seed++ {
			for i, positions := range tier {
				if !found[i] && t.rollsDiffer(positions, seed, budget) {
					found[i], count = true, count+1
				}
			}
		}
		for i, positions := range tier {
			if found[i] && len(chosen) < representatives {
				chosen = append(chosen, positions)
			}
		}
		if len(chosen) > 1 {
			break
		}
	}
	return chosen
}

func (t *oddsComparison) rollsDiffer(positions []int, seed uint64, budget *model.Budget) bool {
	roll := func(s *subject, frame []model.Value) string {
		m := eval.New(rand.New(rand.NewPCG(seed, 0)))
		m.Budget = budget
		result, err := m.Eval(s.call, frame)
		if err != nil {
			return ""
		}
		return valueIdentity(result, s.call.Type())
	}
	inputs := t.inputsAt(positions)
	return roll(t.subjects.old, inputs.old) != roll(t.subjects.new, inputs.new) && budget.Left >= 0
}

// candidates returns cases in tiers, the plainest first: some matches with all options at their defaults,
// then the first match with one input changed, and then with its options mixed.
func (t *oddsComparison) candidates() [][][]int {
	tiers, seen := make([][][]int, 3), map[string]bool{}
	add := func(tier int, positions []int) {
		if key := fmt.Sprint(positions); !seen[key] {
			seen[key], tiers[tier] = true, append(tiers[tier], positions)
		}
	}
	// Two sides that are alike win half each whatever the rules, so first each is the better at every other thing.
	first := t.match(func(side, field int) bool { return (side+field)%2 == 0 })
	add(0, first)
	add(0, t.match(func(side, _ int) bool { return side%2 == 0 }))
	add(0, t.match(func(int, int) bool { return false }))
	for i, v := range t.variables {
		for _, setting := range v.settings() {
			changed := slices.Clone(first)
			changed[i] = setting
			add(1, changed)
		}
	}
	random := rand.New(rand.NewPCG(1, 1))
	for range mixedCandidates {
		mixed := slices.Clone(first)
		for i, v := range t.variables {
			if !v.input.Type.IsNumber() {
				mixed[i] = random.IntN(len(v.choices))
			}
		}
		add(2, mixed)
	}
	return tiers
}

// match returns a case with typical required inputs, of which some are high. Each record is a side, and other inputs are one more.
func (t *oddsComparison) match(isHigh func(side, field int) bool) []int {
	positions, fields := make([]int, len(t.variables)), map[string]int{}
	var sides []string
	for i, v := range t.variables {
		if v.optional {
			continue
		}
		record, _ := splitID(v.input.ID)
		if !slices.Contains(sides, record) {
			sides = append(sides, record)
		}
		positions[i] = v.typical(isHigh(slices.Index(sides, record), fields[record]))
		if v.input.Type.IsNumber() {
			fields[record]++
		}
	}
	return positions
}

// settings returns the choices that are worth trying one at a time.
func (v *variable) settings() (positions []int) {
	if v.input.Type.IsNumber() {
		return []int{v.typical(false), v.typical(true)}
	}
	for i := range v.choices {
		positions = append(positions, i)
	}
	return positions
}

// typical returns the position of a middling choice, or of one somewhat higher.
func (v *variable) typical(high bool) int {
	if v.input.Type.Kind == model.Int && v.older.Type.Kind == model.Int {
		n := model.IntValue(typicalNumber(v.input, high))
		at := slices.IndexFunc(v.choices, func(c choice) bool { return c.old.N == n.N && c.new.N == n.N })
		if at >= 0 {
			return at
		}
		if v.older.Accept(n) == nil {
			v.choices = append(v.choices, choice{pair: pair[model.Value]{n, n}})
			return len(v.choices) - 1
		}
	}
	if high {
		return len(v.choices) * 2 / 3
	}
	return len(v.choices) / 3
}

// typicalNumber is 0 for a modifier, and otherwise the geometric mean of the bounds, since scores crowd toward the low end.
// It stays near that end, as the work of a fight grows fast with its hits.
func typicalNumber(input *model.Input, high bool) int64 {
	const openWidth, farthest = 24, 9
	least, most := int64(-model.MaxKey), int64(model.MaxKey)
	if input.Min != nil {
		least = input.Min.N
	}
	if input.Max != nil {
		most = input.Max.N
	}
	low := min(max(least, 1), model.MaxKey)
	top := low + openWidth
	if input.Max != nil {
		top = max(most, low)
	}
	n := min(int64(math.Round(math.Sqrt(float64(low)*float64(top)))), low+farthest)
	if least < 0 && input.Min != nil && input.Max != nil {
		n = 0
	}
	if high {
		n += min(max(n/2, 1), farthest)
	}
	return min(max(n, least), most)
}

// splitID parts the id of a record's field, such as "knight.hits". A plain input has no record.
func splitID(id string) (record, field string) {
	record, field, found := strings.Cut(id, ".")
	if !found {
		return "", id
	}
	return record, field
}
