package golang_test

import (
	"encoding/json"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/tablec/tablec/compiler/internal/emit/golang"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/run/eval"
)

// trial is a call of a generated function, and the reply that the model or the interpreter says it must get.
type trial struct {
	Function    string
	Seed        uint64
	Args        []json.RawMessage
	CountAllocs bool
	want        string
}

// trials gathers the trials of one package.
type trials struct {
	pkg  string
	all  []trial
	rand *rand.Rand
	dice []model.Value // those in the book's cells
}

func trialsOf(pkg string, book *model.Book) []trial {
	ts := &trials{pkg: pkg, rand: rand.New(rand.NewPCG(1, 2))}
	functions := golang.FunctionsOf(book)
	for _, enum := range book.Enums {
		ts.enum(enum, functions[enum])
	}
	for _, t := range book.Tables {
		ts.lookups(t, functions[t].Lookup, nil, nil)
		ts.noteDice(t)
		ts.rolls(t, functions[t])
	}
	for _, p := range book.Procedures {
		ts.procedure(p, functions[p])
	}
	return ts.all
}

// recorder notes the sides of each die, as the driver does.
type recorder struct {
	*rand.Rand
	sides []byte
}

func (r *recorder) IntN(n int) int {
	r.sides = append(strconv.AppendInt(r.sides, int64(n), 10), ' ')
	return r.Rand.IntN(n)
}

// add makes a trial with fresh dice, and returns how many bytes the note of them takes.
func (ts *trials) add(function string, args []string, countAllocs bool, result func(eval.Roller) string) int {
	call := trial{Function: ts.pkg + "." + function, Seed: ts.rand.Uint64()}
	for _, arg := range args {
		call.Args = append(call.Args, json.RawMessage(arg))
	}
	dice := &recorder{Rand: rand.New(rand.NewPCG(call.Seed, 0))}
	want := result(dice)
	sum := fnv.New32()
	sum.Write(dice.sides)
	call.want = fmt.Sprintf("%s | dice %.60s#%x", want, dice.sides, sum.Sum32())
	// Counting stops the world, so only some calls are counted. A pool of thousands may move to the heap.
	call.CountAllocs = countAllocs && call.Seed%4 == 0 && len(dice.sides) < 2000
	ts.all = append(ts.all, call)
	return len(dice.sides)
}

func (ts *trials) addFixed(function string, args []string, countAllocs bool, want string) {
	ts.add(function, args, countAllocs, func(eval.Roller) string { return want })
}

// describe words a value as the driver words its Go counterpart. That of an argument is also its JSON.
func describe(v model.Value, t model.Type) string {
	var parts []string
	switch v.Kind {
	case model.Empty:
		return "null"
	case model.Int, model.Bool:
		return v.Plain(t)
	case model.EnumKind:
		return strconv.Quote(t.Enum.Values[v.N].ID)
	case model.List:
		for _, item := range v.Items() {
			parts = append(parts, describe(item, *t.Elem))
		}
	case model.RowKind:
		for i, cell := range t.Table.Rows[v.N].Cells {
			parts = append(parts, describe(cell.Value, t.Table.Columns[i].Type))
		}
	case model.Record:
		for i, field := range v.Items() {
			parts = append(parts, describeField(field, t, i)...)
		}
	default:
		return strconv.Quote(v.Plain(t))
	}
	return "[" + strings.Join(parts, ",") + "]"
}

// describeField words a cell of an expanded row, or an output of a procedure.
func describeField(field model.Value, record model.Type, i int) []string {
	if record.Table != nil {
		return []string{describe(field, record.Table.Columns[i].Type)}
	}
	t := record.Procedure.Output(i).Expr.Type()
	if t.Kind == model.RowKind {
		return []string{describe(field, t), describe(field.Key(), t.Table.Key.Type)}
	}
	return []string{describe(field, t)}
}

func outcome(v model.Value, err error, t model.Type) string {
	if err != nil {
		return fmt.Sprintf("error %q", err)
	}
	return describe(v, t)
}

func literal(v model.Value, t model.Type) model.Expr {
	return &model.Const{Node: model.Node{Typ: t}, Value: v}
}

func jsonString(s string) string {
	text, _ := json.Marshal(s) // a string always marshals
	return string(text)
}
