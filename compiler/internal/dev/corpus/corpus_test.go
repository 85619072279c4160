package corpus_test

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"testing"

	"github.com/tablec/tablec/compiler/internal/dev/booktest"
	"github.com/tablec/tablec/compiler/internal/dev/corpus"
	"github.com/tablec/tablec/compiler/internal/model"
)

// declared reads the nodes and the operators from the model's source, so that a new one can't be forgotten here.
func declared(t *testing.T) (nodes, operators []string) {
	for _, name := range []string{"expr", "lists", "rolls", "loop", "index", "strip"} {
		file, err := parser.ParseFile(token.NewFileSet(), "../../model/"+name+".go", nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		more, ops := declaredIn(file)
		nodes = append(nodes, more...)
		if name == "expr" {
			operators = ops
		}
	}
	return nodes, operators
}

func declaredIn(file *ast.File) (nodes, operators []string) {
	ast.Inspect(file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.ValueSpec:
			operators = append(operators, n.Names[0].Name)
		case *ast.TypeSpec:
			if fields, ok := n.Type.(*ast.StructType); ok && fields.Fields.List[0].Names == nil {
				nodes = append(nodes, n.Name.Name)
			}
		case *ast.FuncDecl:
			return false
		}
		return true
	})
	return nodes, operators
}

func TestRulebookHasEveryNodeAndOperator(t *testing.T) {
	nodes, operators := declared(t)
	if len(nodes) < 20 || len(operators) < 25 {
		t.Fatalf("found only %q and %q in the model", nodes, operators)
	}
	seen := map[string]bool{"*model.Exact": true} // never in a procedure; the table "doubled" has it in formulas
	for _, p := range booktest.Compile(t, corpus.Loops()+corpus.Printed()).Procedures {
		p.Walk(func(e model.Expr) {
			seen[fmt.Sprintf("%T", e)] = true
			switch e := e.(type) {
			case *model.Unary:
				seen[operators[e.Op-1]] = true
			case *model.Binary:
				seen[operators[e.Op-1]] = true
			case *model.Repeat:
				seen["Repeat "+operators[e.Op-1]] = true
			case *model.Fold:
				seen["Fold "+operators[e.Op-1]] = true
			case *model.Throw:
				seen[fmt.Sprint("keep ", e.Keep.Rule)] = true
			case *model.ListOp:
				seen[operators[e.Op-1]] = true
			case *model.Again:
				seen[operators[e.Op-1]], seen["Again "+operators[e.Op-1]] = true, true
			}
		})
	}
	wanted := []string{"Repeat Count", "Repeat Sum", "Fold Count", "Fold Sum", "Fold Min", "Fold Max", "Again Sum", "Again Pool"}
	for _, node := range nodes {
		wanted = append(wanted, "*model."+node)
	}
	for rule := range model.DropLowest + 1 {
		wanted = append(wanted, fmt.Sprint("keep ", rule))
	}
	for _, name := range wanted {
		if !seen[name] {
			t.Errorf("no procedure has %s", name)
		}
	}
	for _, op := range operators {
		if !seen[op] && !seen["Repeat "+op] && !seen["Fold "+op] {
			t.Errorf("no procedure has the operator %s", op)
		}
	}
}

func TestRulebookHasEveryKindOfKey(t *testing.T) {
	seen := map[model.AxisKind]bool{}
	for _, table := range booktest.Compile(t, corpus.Rulebook()).Tables {
		seen[table.Key.Kind] = true
	}
	for kind := model.Rolled; kind <= model.Typed; kind++ {
		if !seen[kind] {
			t.Errorf("no table has a key of kind %d", kind)
		}
	}
}

func TestRandomDependsOnlyOnItsSeed(t *testing.T) {
	first, again, other := corpus.Random(1, 20), corpus.Random(1, 20), corpus.Random(2, 20)
	if first != again || first == other {
		t.Error("the same seed must give the same rulebook, and another seed another")
	}
	booktest.Compile(t, corpus.RandomLoops(1, 300)+corpus.Unbounded())
	if got := len(booktest.Compile(t, first).Procedures); got != 20 {
		t.Errorf("%d procedures, want 20", got)
	}
}
