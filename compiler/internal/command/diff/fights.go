package diff

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/run/eval"
)

// A procedure with a loop, such as a whole fight, has far too many cases, and the odds of each are dear. So a few typical
// ones are made from the bounds of its inputs. Seeded rolls, which are cheap, find those that the changes touch.
const (
	mostCasesOfALoop = 64 // up to this many are all tried
	representatives  = 3
	rollsOfAProbe    = 48
	mixedCandidates  = 16
)

// playsRounds reports whether an item is a procedure with a loop, or calls one.
func playsRounds(entry model.Entry, seen map[model.Entry]bool) (found bool) {
	p, isProcedure := entry.(*model.Procedure)
	if !isProcedure || seen[p] {
		return false
	}
	seen[p] = true
	p.Walk(func(e model.Expr) {
		switch e := e.(type) {
		case *model.Loop:
			found = true
		case *model.Call:
			found = found || playsRounds(e.Procedure, seen)
		}
	})
	return found
}

// partsOfRounds finds the procedures that a loop uses to work on its records. Their shifts mean little alone, and show in the loop's.
func partsOfRounds(book *model.Book) map[model.Entry]bool {
	parts := map[model.Entry]bool{}
	isRecord := func(t model.Type) bool { return t.Kind == model.Record && t.Procedure.IsRecord }
	var visit func(model.Expr)
	visit = func(e model.Expr) {
		call, isCall := e.(*model.Call)
		if !isCall || parts[call.Procedure] || playsRounds(call.Procedure, map[model.Entry]bool{}) {
			return
		}
		if slices.ContainsFunc(call.Procedure.Inputs, func(input *model.Input) bool { return isRecord(input.Type) }) &&
			slices.ContainsFunc(outputSteps(call.Procedure), func(step *model.Step) bool { return isRecord(step.Expr.Type()) }) {
			parts[call.Procedure] = true
			call.Procedure.Walk(visit)
		}
	}
	for _, p := range book.Procedures {
		for _, step := range p.Steps {
			if loop := model.LoopOf(step); loop != nil {
				loop.Body.Walk(visit)
			}
		}
	}
	return parts
}

func (t *oddsComparison) tryRepresentatives() {
	candidates := t.candidates()
	var chosen [][]int
	probing := &model.Budget{Left: t.budget.Left / 2}
	t.budget.Left -= probing.Left
	for _, positions := range candidates {
		if len(chosen) < representatives && t.rollsDiffer(positions, probing) {
			chosen = append(chosen, positions)
		}
	}
	t.budget.Left += max(probing.Left, 0)
	if chosen == nil {
		chosen = candidates[:1]
	}
	for _, positions := range chosen {
		t.try(positions)
	}
	t.partly("It is played in rounds, so only a few typical cases were tried.")
	t.explainGaps()
}

// rollsDiffer reports whether the two versions make anything different of the same dice.
func (t *oddsComparison) rollsDiffer(positions []int, budget *model.Budget) bool {
	inputs := t.inputsAt(positions)
	results := func(s *subject, frame []model.Value, seed uint64) string {
		m := eval.New(rand.New(rand.NewPCG(seed, 0)))
		m.Budget.Left = min(m.Budget.Left, budget.Left)
		allowed := m.Budget.Left
		result, err := m.Eval(s.call, frame)
		budget.Left -= allowed - max(m.Budget.Left, 0)
		if err != nil {
			return ""
		}
		return valueIdentity(result, s.call.Type())
	}
	for seed := range uint64(rollsOfAProbe) {
		old, new := results(t.subjects.old, inputs.old, seed), results(t.subjects.new, inputs.new, seed)
		if budget.Left <= 0 || old != new {
			return budget.Left > 0
		}
	}
	return false
}

// candidates returns cases, the plainest first: some matches with all options at their defaults,
// then the first match with one input changed, and then with its options mixed.
func (t *oddsComparison) candidates() (cases [][]int) {
	add := func(positions []int) {
		if !slices.ContainsFunc(cases, func(known []int) bool { return slices.Equal(known, positions) }) {
			cases = append(cases, positions)
		}
	}
	// Two sides that are alike win half each whatever the rules, so first each is the better at every other thing.
	add(t.match(func(side, field int) bool { return (side+field)%2 == 0 }))
	add(t.match(func(side, _ int) bool { return side%2 == 0 }))
	add(t.match(func(int, int) bool { return false }))
	for i, v := range t.variables {
		for _, setting := range v.settings() {
			changed := slices.Clone(cases[0])
			changed[i] = setting
			add(changed)
		}
	}
	random := rand.New(rand.NewPCG(1, 1))
	for range mixedCandidates {
		mixed := slices.Clone(cases[0])
		for i, v := range t.variables {
			if !v.input.Type.IsNumber() {
				mixed[i] = random.IntN(len(v.choices))
			}
		}
		add(mixed)
	}
	return cases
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
		fields[record]++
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
