package js_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/script"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/dev/booktest"
	"github.com/tablec/tablec/compiler/internal/dev/corpus"
	"github.com/tablec/tablec/compiler/internal/emit/export"
	"github.com/tablec/tablec/compiler/internal/emit/js"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/check"
	"github.com/tablec/tablec/compiler/internal/run/eval"
)

var (
	randomSeed  = flag.Uint64("seed", 1, "of the random procedures")
	randomCount = flag.Int("procedures", 100, "how many random procedures to try")
)

// trial is a call for testdata/driver.js to make, with the reply that the interpreter gives.
type trial struct {
	Book   string            `json:"book"`
	Item   string            `json:"item"`
	Method string            `json:"method"`
	Seed   json.RawMessage   `json:"seed"`
	Args   []json.RawMessage `json:"args"`
	want   string
}

func TestAgreesWithTheInterpreter(t *testing.T) {
	node := need(t, "node")
	books := fixedBooks(t)
	books["random"] = booktest.Compile(t, corpus.Random(*randomSeed, *randomCount))
	books["loops"] = booktest.Compile(t, corpus.RandomLoops(*randomSeed, *randomCount))
	books["long"] = booktest.Compile(t, "[procedure.long]\nsteps = [['n', 'd2"+strings.Repeat(" + d2", 3000)+"']]")
	maker := trialMaker{random: rand.New(rand.NewPCG(*randomSeed, 1))}
	for _, name := range slices.Sorted(maps.Keys(books)) {
		maker.addBook(name, books[name])
	}
	var calls bytes.Buffer
	for _, call := range maker.trials {
		if err := json.NewEncoder(&calls).Encode(call); err != nil {
			t.Fatal(err)
		}
	}
	p := newProject(t, books)
	p.copyIn("driver.js")
	for _, name := range []string{"corpus", "printed", "awkward"} { // a sheet has the runtime minified
		body, _, _ := strings.Cut(string(js.Module(books[name])[js.ModuleFile]), "\nexport ")
		minified := script.Minified("(() => {" + body + "\nreturn { ...open(rulebook), seeded, RuleError }; })();")
		p.write(name+"/"+js.ModuleFile, []byte("export const { tables, procedures, seeded, RuleError } = "+minified))
	}
	output, err := p.run(calls.Bytes(), node, "driver.js")
	replies := strings.Split(strings.TrimSpace(output), "\n")
	if err != nil || len(replies) != len(maker.trials) {
		t.Fatalf("%d replies to %d calls: %v\n%.2000s", len(replies), len(maker.trials), err, output)
	}
	reported := map[string]bool{}
	for i, call := range maker.trials {
		if got, want := canonical(t, replies[i]), canonical(t, call.want); got != want && !reported[call.Item] {
			reported[call.Item] = true
			t.Errorf("%s: %s %s %s with seed %s\n got %.400s\nwant %.400s", call.Book, call.Item, call.Method, call.Args, call.Seed, got, want)
		}
	}
	t.Logf("%d calls, of which %d fail", len(maker.trials), maker.faults)
}

// canonical sorts the fields of JSON, and spells its strings in one way.
func canonical(t *testing.T, text string) string {
	var value any
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(&value); err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	sorted, _ := json.Marshal(value)
	return string(sorted)
}

var stringOrNumber = regexp.MustCompile(`"(\\.|[^"\\])*"|-?\d+`)

// withBigints marks the numbers that JavaScript would round, as the driver does.
func withBigints(text []byte) json.RawMessage {
	return stringOrNumber.ReplaceAllFunc(text, func(token []byte) []byte {
		if n, _ := strconv.ParseFloat(string(token), 64); math.Abs(n) >= 1<<53 {
			return fmt.Appendf(nil, `"bigint %s"`, token)
		}
		return token
	})
}

type trialMaker struct {
	random *rand.Rand
	book   string
	trials []trial
	faults int
}

func triesOf(id string) int {
	if strings.HasPrefix(id, "slow_") {
		return 2
	}
	return 25
}

func (m *trialMaker) addBook(name string, book *model.Book) {
	m.book = name
	for _, p := range book.Procedures {
		for range triesOf(p.ID) {
			m.addCall(p)
		}
	}
	for _, table := range book.Tables {
		for i := range triesOf(table.ID) * min(len(table.Axes()), 1) {
			m.addLookup(book, table, [...]string{"lookup", "expand"}[i%2])
			m.addRoll(book, table)
		}
	}
}

// add runs an expression in the interpreter.
func (m *trialMaker) add(item, method string, program model.Program, args ...json.RawMessage) {
	seed := m.random.Uint64() >> (m.random.IntN(2) * 56)
	source, machine := rand.New(rand.NewPCG(seed, 0)), eval.New(nil)
	var thrown, digest int64
	machine.Throw = func(die model.Die) (int, error) {
		at := source.IntN(die.Sides)
		thrown, digest = thrown+1, (digest*31+int64(die.Sides*7+at))%1_000_000_007
		return at, nil
	}
	value, err := machine.Run(program)
	gives := withBigints(export.Value(value, program.Expr.Type()))
	if fault, failed := errors.AsType[*model.Fault](err); failed {
		gives, _ = json.Marshal(string(fault.Code) + ": " + fault.Error())
		m.faults++
	}
	want := fmt.Sprintf(`{"gives":%s,"thrown":%d,"digest":%d}`, gives, thrown, digest)
	m.trials = append(m.trials, trial{m.book, item, method, withBigints(strconv.AppendUint(nil, seed, 10)), append([]json.RawMessage{}, args...), want})
}

func constant(v model.Value, t model.Type) model.Expr {
	return &model.Const{Node: model.Node{Typ: t}, Value: v}
}

func (m *trialMaker) addCall(p *model.Procedure) {
	call := &model.Call{Node: model.Node{Typ: model.Type{Kind: model.Record, Procedure: p}}, Procedure: p}
	given := map[string]json.RawMessage{}
	for i, in := range p.Inputs {
		value := in.Default
		if value == nil || m.random.IntN(2) == 0 {
			value = new(m.input(in, m.random.IntN(30) == 0))
			given[in.ID] = withBigints(export.Value(*value, in.Type))
		}
		call.Args = append(call.Args, model.Arg{Input: i, Value: constant(*value, in.Type)})
	}
	inputs, _ := json.Marshal(given)
	m.add(p.ID, "", model.Program{Expr: call}, inputs)
}

// input makes up a value within an input's bounds, or if it is wild perhaps past them.
func (m *trialMaker) input(in *model.Input, wild bool) model.Value {
	switch t := in.Type; t.Kind {
	case model.Bool:
		return model.BoolValue(m.random.IntN(2) == 0)
	case model.EnumKind:
		return model.EnumAt(m.random.IntN(len(t.Enum.Values)))
	case model.Text:
		return model.TextValue("words", nil)
	case model.DiceKind:
		text := []string{"d6", "2d6+1", "4d6kh3-d4", "d8!", "d%", "3", "5d10dl2"}[m.random.IntN(7)]
		program, _ := booktest.TryExpr(nil, text)
		return model.DiceValue(&model.Dice{Program: program, Text: text})
	case model.Record:
		return model.RecordValue(slice.Map(t.Procedure.Inputs, func(field *model.Input) model.Value { return m.input(field, false) }))
	case model.List:
		var items []model.Value
		for range m.random.IntN(4) {
			item := m.input(&model.Input{Type: *t.Elem, Min: in.Min, Max: in.Max}, wild)
			if wild || !slices.ContainsFunc(items, func(other model.Value) bool { return model.Compare(item, other) == 0 }) {
				items = append(items, item)
			}
		}
		return model.ListValue(items)
	}
	n := m.random.Int64N(24) - 3
	if m.random.IntN(8) == 0 {
		n = int64(m.random.Uint64()) >> m.random.IntN(64)
	}
	value := model.IntValue(n)
	if in.Type.Kind == model.Fraction {
		value = model.FractionValue(n, 1+m.random.Int64N(12))
	}
	switch {
	case wild:
	case in.Min != nil && model.Compare(value, *in.Min) < 0:
		return *in.Min
	case in.Max != nil && model.Compare(value, *in.Max) > 0:
		return *in.Max
	}
	return value
}

// key makes up a key, which may find nothing, as an expression and as JSON.
func (m *trialMaker) key(axis *model.Axis) (source string, given json.RawMessage) {
	if axis.Numbers != nil && m.random.IntN(2) == 0 {
		n := strconv.Itoa(m.random.IntN(20))
		return n, []byte(n)
	}
	value := m.input(&model.Input{Type: axis.Type, Min: new(model.Zero(axis.Type.Kind))}, false)
	if axis.Type.Kind == model.EnumKind {
		return "'" + axis.Type.Enum.Values[value.N].ID + "'", export.Value(value, axis.Type)
	}
	return value.Plain(axis.Type), withBigints(export.Value(value, axis.Type))
}

func (m *trialMaker) addLookup(book *model.Book, table *model.Table, method string) {
	var typed []string
	var args []json.RawMessage
	for _, axis := range table.Axes() {
		source, given := m.key(axis)
		typed, args = append(typed, strings.Trim(source, "'")), append(args, given)
	}
	query := &check.Query{Program: model.Program{Expr: check.Keys(book, table, typed, &diag.List{})}}
	if query.Program.Expr == nil {
		return
	}
	if method == "expand" {
		query = query.Expanded()
	}
	m.add(table.ID, method, query.Program, args...)
}

func (m *trialMaker) addRoll(book *model.Book, table *model.Table) {
	var keys, options []string
	var args []json.RawMessage
	for _, axis := range table.Axes() {
		if axis.Kind != model.Rolled {
			source, given := m.key(axis)
			keys, args = append(keys, source), append(args, given)
		}
	}
	source := table.ID
	if keys != nil {
		source += "[" + strings.Join(keys, ", ") + "]"
	}
	if by := strconv.Itoa(m.random.IntN(13) - 6); m.random.IntN(2) == 0 {
		source, options = source+", "+by, append(options, `"modifier":`+by)
	}
	if by := strconv.Itoa(m.random.IntN(5) - 2); m.random.IntN(3) == 0 {
		source, options = source+", shift = "+by, append(options, `"shift":`+by)
	}
	if options != nil {
		args = append(args, []byte("{"+strings.Join(options, ",")+"}"))
	}
	// The checker refuses what cannot be rolled so, and keys that it knows to find nothing.
	if query := check.Ask(book, "roll("+source+")", &diag.List{}); query != nil {
		m.add(table.ID, "roll", query.Expanded().Program, args...)
	}
}
