package toml

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/source"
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

// FuzzRead holds that sound TOML is read without a word, that unsound TOML never is, and that places lie in the file.
func FuzzRead(f *testing.F) {
	f.Add(everything)
	f.Add("# a\n[rulebook]\na = 1\n[t.a]\nb = \"\"\"\n[t.x]\n\"\"\"\n[n.a]\n[[t.b.s]]\nc = [\n[1]]\n")
	f.Add("[t.a]\n[t.b]\n[t.a.c]\n[t.b]\n")
	f.Add("[table.a b\nroll: 2d6\nrows = [[1-2 “x”] [3, \"\\q\"]\nk = {a = 1 b = True}\n[t]\n[t]\n")
	f.Fuzz(func(t *testing.T, text string) {
		root, diags := read(text)
		found := diags.Sorted()
		if len(found) == 0 || found[0].Code != diag.Limit {
			file, _ := source.Decode("f", []byte(text))
			piecesAgreeWithTheWhole(t, file.Text)
			var decoded any
			if _, err := toml.Decode(file.Text, &decoded); (err == nil) != (len(found) == 0) || err == nil && root == nil {
				t.Errorf("the decoder says %v, and there are %d findings", err, len(found))
			}
		}
		if root != nil {
			walk(root, func(node *tree.Node) { written(node.Span()); written(node.Inner(0, len(node.Text))) })
		}
	})
}

func spelled(root *tree.Node) (all []string) {
	walk(root, func(node *tree.Node) {
		all = append(all, fmt.Sprint(node.Kind, node.String(), len(node.Items), len(node.Fields)))
	})
	return all
}

func piecesAgreeWithTheWhole(t *testing.T, text string) {
	headings, _ := survey(&source.File{Text: text}, text, &diag.List{})
	pieced, err := decodePieces(&document{}, text, cuts(text, headings, 1))
	if err != nil {
		return
	}
	if whole, err := decodePiece(&document{}, text, 0); err != nil || !slices.Equal(spelled(pieced), spelled(whole)) {
		t.Errorf("in pieces it is %v; whole it is not (%v)", spelled(pieced), err)
	}
}
