// Command driver calls generated functions for the tests. It reads a request a line, and writes a reply a line.
package main

import (
	"bufio"
	"encoding"
	"encoding/json"
	"fmt"
	"hash/fnv"
	"io"
	"log"
	"math/rand/v2"
	"os"
	"reflect"
	"strings"
	"testing"
)

// function is a generated function, and a way to call it that has no allocations of its own.
type function struct {
	value any
	call  func(args []any)
}

type request struct {
	Function    string
	Seed        uint64
	Args        []json.RawMessage
	CountAllocs bool
}

// roller notes the sides of each die.
type roller struct {
	*rand.Rand
	sides []byte
}

func (r *roller) IntN(n int) int {
	r.sides = fmt.Append(r.sides, n, " ")
	return r.Rand.IntN(n)
}

func main() {
	out := bufio.NewWriter(os.Stdout)
	defer out.Flush()
	for in := json.NewDecoder(os.Stdin); in.More(); {
		var r request
		if err := in.Decode(&r); err != nil {
			log.Fatal(err)
		}
		fmt.Fprintln(out, r.reply())
	}
}

func (r request) reply() (reply string) {
	defer func() {
		if p := recover(); p != nil {
			reply = fmt.Sprintf("panic %q", fmt.Sprint(p))
		}
	}()
	f := reflect.ValueOf(functions[r.Function].value)
	dice := &roller{Rand: rand.New(rand.NewPCG(r.Seed, 0))}
	args := r.arguments(f.Type(), dice)
	told, isObserved := fnv.New32(), len(args) > 0 && args[len(args)-1].Kind() == reflect.Func
	if isObserved {
		args[len(args)-1] = observer(args[len(args)-1].Type(), told)
	}
	results, failed := describeResults(f.Call(args))
	if isObserved {
		results += fmt.Sprintf(" | steps #%x", told.Sum32())
	}
	sum := fnv.New32()
	sum.Write(dice.sides)
	reply = fmt.Sprintf("%s | dice %.60s#%x", results, dice.sides, sum.Sum32())
	if r.CountAllocs && !failed && r.allocates(f.Type()) {
		reply += " | allocates"
	}
	return reply
}

// observer returns a function that writes down each step.
func observer(t reflect.Type, told io.Writer) reflect.Value {
	return reflect.MakeFunc(t, func(args []reflect.Value) []reflect.Value {
		field := args[0].FieldByName
		id, dice := field("ID").String(), strings.NewReplacer("{", "[", "}", "]").Replace(fmt.Sprint(field("Dice")))
		fmt.Fprintln(told, id[strings.LastIndex(id, ".")+1:], field("Depth"), field("Round"), dice, describe(field("Value").Elem()))
		return nil
	})
}

func (r request) allocates(f reflect.Type) bool {
	source := rand.NewPCG(0, 0)
	var args []any
	for _, arg := range r.arguments(f, rand.New(source)) {
		args = append(args, arg.Interface())
	}
	return testing.AllocsPerRun(2, func() {
		source.Seed(r.Seed, 0)
		functions[r.Function].call(args)
	}) > 0
}

func (r request) arguments(f reflect.Type, dice any) (args []reflect.Value) {
	for i := range f.NumIn() {
		arg := reflect.New(f.In(i)).Elem()
		if arg.Kind() == reflect.Interface {
			arg.Set(reflect.ValueOf(dice))
		} else if arg.Kind() != reflect.Func {
			decode(r.Args[0], arg)
			r.Args = r.Args[1:]
		}
		args = append(args, arg)
	}
	return args
}

// decode reads JSON, in which a procedure's input is a list of its fields.
func decode(text json.RawMessage, into reflect.Value) {
	var fields []json.RawMessage
	if into.Kind() == reflect.Struct && json.Unmarshal(text, &fields) == nil {
		for i, field := range fields {
			decode(field, into.Field(i))
		}
	} else if err := json.Unmarshal(text, into.Addr().Interface()); err != nil {
		panic(err)
	}
}

func describeResults(results []reflect.Value) (text string, failed bool) {
	if len(results) == 2 {
		switch second := results[1].Interface(); {
		case second == nil || second == true:
		case !results[0].IsZero():
			return "a result beside a failure", true
		case second == false:
			return "not found", false
		default:
			return fmt.Sprintf("error %q", second), true
		}
	}
	return describe(results[0]), false
}

func describe(v reflect.Value) string {
	if marshaler, ok := v.Interface().(encoding.TextMarshaler); ok {
		text, err := marshaler.MarshalText()
		if err != nil {
			panic(err)
		}
		return fmt.Sprintf("%q", text)
	}
	var parts []string
	switch {
	case v.Type().Name() == "Mixed":
		text, _ := json.Marshal(v.Interface())
		return string(text)
	case v.Kind() == reflect.String:
		return fmt.Sprintf("%q", v)
	case strings.HasPrefix(v.Type().Name(), "Optional["):
		if !v.Field(1).Bool() {
			return "null"
		}
		return describe(v.Field(0))
	case strings.HasPrefix(v.Type().Name(), "DrawnRow["):
		return describe(v.Field(0))
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			parts = append(parts, describe(v.Field(i)))
		}
	case v.Kind() == reflect.Slice:
		for i := range v.Len() {
			parts = append(parts, describe(v.Index(i)))
		}
	default:
		return fmt.Sprint(v)
	}
	return "[" + strings.Join(parts, ",") + "]"
}
