package toml

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/source"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

const everything = `z = 1 # [not] "a" heading
"é k" . 'b' = [ # comment
  [1, 2.5e1], ['c', true],
  [3]
  , {y = 1979-05-27 07:32:00, x = {}, },
]
["note"]
m = """
a "" \
  b\u00e9""""
[[a.b]]
n = 0x10
[a.b.c]
[[a.b]]
n = '''it's'''
[a.b.c]
`

func read(text string) (*tree.Node, *diag.List) {
	file, _ := source.Decode("f", []byte(text))
	diags := &diag.List{}
	return Read(file, diags), diags
}

func written(span diag.Span) string { return span.File.Text[span.Start:span.End] }

func TestValuesKeepTheirOrderAndPlace(t *testing.T) {
	root, _ := read(everything)
	var keys []string
	for _, field := range root.Fields {
		keys = append(keys, field.Key.Text)
	}
	if got := strings.Join(keys, ","); got != "z,é k,note,a" {
		t.Errorf("the keys are %s", got)
	}
	list, long := root.Get("é k").Get("b").Items, root.Get("note").Get("m")
	for _, c := range [][2]string{
		{written(root.Fields[1].Key.Span()), `"é k"`},
		{written(list[0].Items[1].Span()), "2.5e1"},
		{written(list[2].Span()), "[3]"},
		{written(list[3].Get("y").Span()), "1979-05-27 07:32:00"},
		{written(long.Inner(len(`a "" `), len(`a "" bé`))), `b\u00e9`},
		{written(root.Get("a").Get("b").Items[1].Get("n").Inner(0, 2)), "it"},
	} {
		if c[0] != c[1] {
			t.Errorf("found %q, want %q", c[0], c[1])
		}
	}
}

func walk(node *tree.Node, visit func(*tree.Node)) {
	visit(node)
	for _, item := range node.Items {
		walk(item, visit)
	}
	for _, field := range node.Fields {
		visit(field.Key)
		walk(field.Value, visit)
	}
}

func TestOneValueIsEditedInPlace(t *testing.T) {
	root, _ := read(everything)
	cell := root.Get("é k").Get("b").Items[1].Items[0]
	document := Parse(cell.Span().File, &Count{}, &diag.List{})
	part, _ := document.PartAt(cell.Span())
	got := document.Print(map[Part]string{part: Quote(`6" it's`)})
	if want := strings.Replace(everything, "'c'", `"6\" it's"`, 1); got != want {
		t.Errorf("the file is now\n%s", got)
	}
}

func TestCommentsAreParts(t *testing.T) {
	var comments []string
	eachPart(Parse(&source.File{Text: everything}, &Count{}, &diag.List{}).Root(), func(p Part) {
		if p.Kind() == Comment {
			comments = append(comments, p.Text())
		}
	})
	if want := []string{`# [not] "a" heading`, "# comment"}; !slices.Equal(comments, want) {
		t.Errorf("the comments are %q", comments)
	}
}

func TestCellsAreCountedAcrossFiles(t *testing.T) {
	file := &source.File{Text: "[table.a]\nrows = [[1, 2, 3], [4, 5, 6]]\n[table.b]\nentries = ['x']\ncolumns = ['y', 'z']"}
	count, diags := &Count{cells: model.MaxCells - 5}, &diag.List{}
	Parse(file, count, diags)
	if diags.Errors() != 0 {
		t.Fatalf("at the limit: %s", diags.Sorted()[0].Message)
	}
	if root := Parse(file, count, diags).Decode(diags); root != nil || diags.Errors() != 1 || diags.Sorted()[0].Code != diag.Limit {
		t.Errorf("past the limit there are %d errors", diags.Errors())
	}
}

func eachPart(p Part, visit func(Part)) {
	visit(p)
	for child := range p.Children() {
		eachPart(child, visit)
	}
}

// FuzzRead holds that sound TOML is read without an error, that unsound TOML never is, and that nothing is lost.
func FuzzRead(f *testing.F) {
	f.Add(everything)
	f.Add("# a\n[rulebook]\na = 1\n[t.a]\nb = \"\"\"\n[t.x]\n\"\"\"\n[n.a]\n[[t.b.s]]\nc = [\n[1]]\n")
	f.Add("[t.a]\n[t.b]\n[t.a.c]\n[t.b]\n")
	f.Add("a = [\n[1979-05-27T07:32:00Z] # c\n,\n[-1.5 ]\n]\nb.c = 1\nb = [2]")
	f.Add("[table.a b\nroll: 2d6\nrows = [[1-2 “x”] [3, \"\\q\"]\nk = {a = 1 b = True}\n[t]\n[t]\n")
	f.Fuzz(func(t *testing.T, text string) {
		file, _ := source.Decode("f", []byte(text))
		diags := &diag.List{}
		document := Parse(file, &Count{}, diags)
		if printed := document.Print(nil); printed != file.Text {
			t.Errorf("it prints as %q", printed)
		}
		root := document.Decode(diags)
		if root != nil {
			walk(root, func(node *tree.Node) { written(node.Span()); written(node.Inner(0, len(node.Text))) })
		}
		if slices.ContainsFunc(diags.Sorted(), func(d *diag.Diagnostic) bool { return d.Code == diag.Limit }) {
			return
		}
		whole, err := decodeText(file.Text)
		if (err == nil) != (diags.Errors() == 0) || err == nil && root == nil {
			t.Fatalf("the decoder says %v, and there are %d errors", err, diags.Errors())
		}
		if err != nil {
			return
		}
		onlySignsLieBetweenParts(t, document)
		pieced, ok := decodePieces(document.pieces(1))
		if ok && len(define(document).repeats) == 0 && fmt.Sprint(pieced) != fmt.Sprint(whole) {
			t.Errorf("in pieces it is %v, and whole %v", pieced, whole)
		}
	})
}

func onlySignsLieBetweenParts(t *testing.T, document *Document) {
	leaves := map[Part]string{}
	eachPart(document.Root(), func(p Part) {
		if slices.Contains([]Kind{Comment, Name, String, Literal}, p.Kind()) {
			leaves[p] = ""
		}
	})
	if rest := strings.Trim(document.Print(leaves), " \t\n[]{},.="); rest != "" {
		t.Errorf("%q is in no part", rest)
	}
}
