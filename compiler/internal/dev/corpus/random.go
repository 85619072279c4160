package corpus

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
)

// Random returns TOML for the tables of Rulebook and n well-typed procedures, the same for the same seed. Some fault.
func Random(seed uint64, n int) string { return random(seed, n, false) }

// RandomLoops is Random with rerolls, lists, decks, records, loops and the tables of Printed too.
func RandomLoops(seed uint64, n int) string { return random(seed, n, true) }

func random(seed uint64, n int, later bool) string {
	g := &generator{rand: rand.New(rand.NewPCG(seed, 0)), later: later}
	var book strings.Builder
	book.WriteString(tables)
	if later {
		declarations, _, _ := strings.Cut(loops, "[procedure.")
		printedTables, _, _ := strings.Cut(printed, "[procedure.")
		book.WriteString(declarations + printedTables + "[note.all]\ntext = \"{= edge} {= sting}\"\n")
	}
	for i := range n {
		g.writeProcedure(&book, fmt.Sprintf("random_%d", i))
	}
	return book.String()
}

// kind is a type of expression, as the letter that stands for one in a form.
type kind byte

const (
	intKind      kind = 'I'
	boolKind     kind = 'B'
	fractionKind kind = 'F'
	moodKind     kind = 'M'
	gearKind     kind = 'G'
	rowKind      kind = 'R' // of the table blow
	poolKind     kind = 'P'
)

// mostSequences bounds the sequences of dice in a procedure.
const mostSequences = 1500

type generator struct {
	rand      *rand.Rand
	later     bool
	room      int               // by how much the sequences of the current procedure may yet be multiplied
	names     map[kind][]string // its inputs and steps so far
	callable  map[kind][]form   // outputs of the earlier procedures
	repeating int               // how many times the current expression is evaluated, at most
}

func (g *generator) writeProcedure(book *strings.Builder, id string) {
	g.room, g.repeating = mostSequences>>g.rand.IntN(8), 1
	g.names = map[kind][]string{intKind: {"bonus"}, moodKind: {"feeling"}, gearKind: {"kit"}}
	room := g.room
	fmt.Fprintf(book, `
[procedure.%s]
inputs = [
  { name = "Bonus", type = "int", min = -9, max = 30, default = %d },
  { name = "Feeling", type = "mood", default = "Wary" },
  { name = "Kit", type = "gear", default = "Mail" },
]
steps = [
`, id, g.rand.IntN(4))
	const stepKinds = "IIIIIBBFMGRPP"
	var outputs []string
	var outputKinds []kind
	for left := g.rand.IntN(6); left >= 0; left-- {
		k, step := kind(stepKinds[g.rand.IntN(len(stepKinds))]), fmt.Sprintf("s%d", left)
		fmt.Fprintf(book, "  [%q, %q],\n", step, g.expression(k, 1+g.rand.IntN(3)))
		g.names[k] = append(g.names[k], step)
		if g.later && g.rand.IntN(4) == 0 {
			g.writeLoop(book, "loop_"+step, k, step)
		}
		if left == 0 || k != poolKind && g.rand.IntN(2) == 0 {
			outputs, outputKinds = append(outputs, step), append(outputKinds, k)
		}
	}
	if g.later && g.rand.IntN(8) == 0 && g.spend(6) {
		fmt.Fprintf(book, "  [\"words\", %q],\n", g.fill("expand(wander['wood', clamp($I, 1, 3)].meets)", 1))
		outputs = append(outputs, "words")
	}
	fmt.Fprintf(book, "]\noutputs = [\"%s\"]\n", strings.Join(outputs, `", "`))
	if g.callable == nil {
		g.callable = map[kind][]form{}
	}
	for i, k := range outputKinds {
		g.callable[k] = append(g.callable[k], form{id + "(feeling = $M, bonus = $I)." + outputs[i], room/g.room + 1})
	}
}

// writeLoop writes a loop of two rounds at most that gives a step new values. Some have another loop in them.
func (g *generator) writeLoop(book *strings.Builder, id string, k kind, step string) {
	fmt.Fprintf(book, "  { id = %q, times = %q, ", id, g.fill([]string{"2", "min($I, 2)"}[g.rand.IntN(2)], 1))
	outer, names := g.repeating, maps.Clone(g.names)
	g.repeating, g.names[intKind] = outer*2, append(slices.Clone(names[intKind]), id)
	if g.rand.IntN(2) == 0 {
		fmt.Fprintf(book, "until = %q, ", g.expression(boolKind, 1))
	}
	fmt.Fprintf(book, "repeat = [\n  [%q, %q],\n", id+"_own", g.expression(intKind, 1))
	g.names[intKind] = append(g.names[intKind], id+"_own")
	if outer == 1 && g.rand.IntN(4) == 0 {
		g.writeLoop(book, id+"_inner", k, step)
	}
	fmt.Fprintf(book, "  [%q, %q],\n  ] },\n", step, g.expression(k, 1+g.rand.IntN(2)))
	g.repeating, g.names = outer, names
	g.names[intKind] = append(slices.Clone(names[intKind]), id)
}

// expression writes an expression of a kind, nested depth deep at most.
func (g *generator) expression(k kind, depth int) string {
	for {
		names, forms := g.names[k], formsOf(k)
		switch choice := g.rand.IntN(10); {
		case len(names) > 0 && (choice == 0 || depth <= 0 && choice < 5):
			return names[len(names)-1-g.rand.IntN(min(len(names), 3))]
		case choice == 1 && len(g.callable[k]) > 0:
			forms = g.callable[k]
		case choice >= 7 && g.later:
			forms = laterFormsOf(k)
		case choice == 2 && k != poolKind:
			forms = []form{{fmt.Sprintf("(if $B then $%c else $%[1]c)", k), 1}}
		}
		f := forms[g.rand.IntN(len(forms))]
		if (depth > 0 || !strings.Contains(f.text, "$")) && g.spend(f.sequences) {
			return g.fill(f.text, depth)
		}
	}
}

// spend takes room for dice with so many sequences, if there is enough.
func (g *generator) spend(sequences int) bool {
	room := g.room
	for range g.repeating {
		room /= sequences
	}
	if room > 0 {
		g.room = room
	}
	return room > 0
}

// fill writes out the holes in a form.
func (g *generator) fill(text string, depth int) string {
	var filled strings.Builder
	for {
		before, hole, found := strings.Cut(text, "$")
		filled.WriteString(before)
		if !found {
			return filled.String()
		}
		outer := g.repeating
		if hole[0] == '*' {
			g.repeating, hole = outer*mostRepeats, hole[1:]
		}
		filled.WriteString(g.expression(kind(hole[0]), depth-1))
		g.repeating, text = outer, hole[1:]
	}
}
