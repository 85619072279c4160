package importer_test

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/dev/booktest"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/check"
	"github.com/tablec/tablec/compiler/internal/read/importer"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// example is files that are imported together, and what they must give.
type example struct {
	inputs []importer.Input
	want   string
}

func examples(t testing.TB) []example {
	archives, _ := filepath.Glob("testdata/*.txtar")
	var all []example
	for _, name := range archives {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		var inputs []importer.Input
		for _, file := range archive.Files {
			if file.Name == "want" {
				all, inputs = append(all, example{inputs, string(file.Data)}), nil
			} else {
				inputs = append(inputs, importer.Input{Name: file.Name, Data: file.Data})
			}
		}
	}
	if len(all) == 0 {
		t.Fatal("no examples")
	}
	return all
}

// imported is what comes of importing and then checking.
type imported struct {
	root  *tree.Node
	toml  string
	book  *model.Book
	diags *diag.List
}

func run(inputs ...importer.Input) imported {
	result := imported{diags: &diag.List{}}
	made := importer.Import(inputs, importer.Options{}, result.diags)
	if made.Root != nil {
		result.root, result.toml = made.Root, string(made.TOML())
		result.book = check.Tree("imported", made.Root, result.diags)
	}
	return result
}

func file(name, text string) importer.Input { return importer.Input{Name: name, Data: []byte(text)} }

// describe gives a line for each table ("ID: KEY | COLUMNS"), note (">"), row and finding ("!").
func (r imported) describe() string {
	var lines []string
	if r.root != nil {
		for _, table := range r.root.Get("table").Fields {
			lines = append(lines, describeTable(table.Key.Text, table.Value)...)
		}
	}
	for _, d := range r.diags.Sorted() {
		_, line, column := diag.SpanOf(d.At).Position()
		lines = append(lines, fmt.Sprintf("! %d:%d %s %s", line, column, d.Severity, d.Code))
	}
	return strings.Join(lines, "\n") + "\n"
}

func describeTable(id string, table *tree.Node) []string {
	columns, rows := []string{"Result"}, cmp.Or(table.Get("rows"), table.Get("entries"))
	if table.Get("columns") != nil {
		columns = texts(table.Get("columns"))
	}
	lines := []string{id + ": " + describeKey(table) + " | " + strings.Join(columns, " | ")}
	if table.Get("entries") != nil {
		lines[0] = id + ": list"
	} else if describeKey(table) == "plain" && table.Get("columns") == nil {
		lines[0] = id + ": plain"
	}
	if text := table.Get("text"); text != nil {
		lines = append(lines, "> "+strings.ReplaceAll(text.Text, "\n\n", "\n> "))
	}
	for _, row := range rows.Items {
		switch row.Kind {
		case tree.Table:
			lines = append(lines, "# "+row.Get("heading").Text)
		case tree.String:
			lines = append(lines, textOf(row))
		default:
			lines = append(lines, strings.TrimRight(strings.Join(texts(row), " | "), " "))
		}
	}
	if notes := table.Get("notes"); notes != nil {
		for _, note := range notes.Items {
			lines = append(lines, "^ "+note.Text)
		}
		for _, note := range notes.Fields {
			lines = append(lines, "^"+note.Key.Text+" "+note.Value.Text)
		}
	}
	return lines
}

func describeKey(table *tree.Node) string {
	text := cmp.Or(table.Get("roll").String(), "plain")
	if modifier := table.Get("modifier"); modifier != nil {
		text += fmt.Sprintf(" %s..%s", modifier.Get("min"), modifier.Get("max"))
	}
	if key := table.Get("key"); key != nil && key.Kind == tree.Array {
		text = describeAxis(key.Items[0]) + ", " + describeAxis(key.Items[1])
	} else if key != nil {
		text = describeAxis(key)
	}
	if across := table.Get("across"); across != nil {
		text += " by " + across.Get("roll").Text
	}
	return text
}

func describeAxis(key *tree.Node) string {
	switch {
	case key.Get("thresholds").IsTrue():
		return "thresholds " + textOf(key)
	case key.Get("type") != nil:
		return "bands " + textOf(key)
	}
	return "names " + textOf(key)
}

func texts(list *tree.Node) []string {
	var all []string
	for _, item := range list.Items {
		all = append(all, textOf(item))
	}
	return all
}

func textOf(node *tree.Node) string {
	text := strings.ReplaceAll(node.Get("name").String()+node.String(), "\n", "⏎")
	if group := node.Get("group"); group != nil {
		text = group.Text + "/" + text
	}
	if id := node.Get("id"); id != nil {
		text = strings.TrimSpace(text + " (" + id.Text + ")")
	}
	if node.Get("type").String() == "mixed" {
		text += " (mixed)"
	}
	return text
}

func (r imported) expect(t *testing.T, want string) {
	t.Helper()
	if got := r.describe(); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
		for _, d := range r.diags.Sorted() {
			t.Log(d.Message)
		}
	}
}

// expectSameFromTOML holds that the TOML says just what the document does.
func (r imported) expectSameFromTOML(t *testing.T) {
	t.Helper()
	if r.root == nil {
		return
	}
	book, diags := booktest.Try(r.toml)
	fromTree := &diag.List{}
	want := check.Tree("imported", r.root, fromTree)
	if diags.Errors() != fromTree.Errors() || rowsOf(book) != rowsOf(want) {
		t.Errorf("the TOML has %d errors and the document %d; their rows:\n%s\n%s\n%s", diags.Errors(), fromTree.Errors(), rowsOf(book), rowsOf(want), r.toml)
	}
}

func TestExamples(t *testing.T) {
	for _, e := range examples(t) {
		t.Run(e.inputs[0].Name, func(t *testing.T) {
			result := run(e.inputs...)
			result.expect(t, e.want)
			result.expectSameFromTOML(t)
		})
	}
}

func TestTOMLLayout(t *testing.T) {
	const want = `[rulebook]
format = 1

# From Foes.CSV, line 1.
# The source names no die; d12 is inferred from the ranges.
[table.foes]
notes = { "*" = "At sea." }
roll = "d12"
columns = ["Foe", { name = "Bonus", type = "int", signed = true, optional = true }]
rows = [
  ["1-10",   "Bär",     1],
  { heading = "Rare" },
  [11,       '12" eel', ""],
  ["12[^*]", "龍",      -2],
]
`
	if got := run(file("notes/Foes.CSV", "Roll,Foe,Bonus\n1-10,Bär,+1\nRare\n11,12\" eel,\n12*,龍,-2\n* At sea.\n")).toml; got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestEncodings(t *testing.T) {
	for name, data := range map[string]string{
		"BOM and CRLF": "\xef\xbb\xbfd2;R\r\n1–2;é\r\n",
		"Windows-1252": "d2;R\r\n1\x962;\xe9\r\n",
		"UTF-16":       "\xff\xfed\x002\x00\t\x00R\x00\n\x001\x00\x13\x202\x00\t\x00\xe9\x00",
	} {
		t.Run(name, func(t *testing.T) { run(file("a.csv", data)).expect(t, "a: d2 | R\n1-2 | é\n") })
	}
}

func TestIDsAreUniqueAcrossFiles(t *testing.T) {
	const page = "# Loot\n| d2 | Result |\n|-|-|\n| 1-2 | x |\n"
	var ids []string
	for _, table := range run(file("cave.md", page), file("a/ruin.md", page), file("b/ruin.md", page)).book.Tables {
		ids = append(ids, table.ID)
	}
	if got, want := strings.Join(ids, " "), "cave_loot loot loot_2"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestFilesFoundInAFolder(t *testing.T) {
	clause := "You may use this work\nin any way that you like,\nso long as this notice\nstays with it.\n\n"
	for _, c := range []struct {
		importer.Input
		want bool
	}{
		{file("package.json", `{"name": "site", "results": 3}`), false},
		{file("tsconfig.json", "{ // a comment\n}"), false},
		{file("table.json", `{"name": "Cut", "results": [{"range": [1,`), true},
		{file("LICENSE.txt", "Terms\n\n1. Use. "+clause+"2. Copies. "+clause+"3. Changes. "+clause+"4. Warranty. "+clause), false},
		{file("foes.txt", "Foes\n1. Rats\n2. Bats\n"), true},
		{file("README.md", "# Hello\n\n1. Read\n2. Play\n"), false},
		{file("RULES.MD", "| d2 | R |\n|-|-|\n| 1 | x |\n"), true},
		{file("loot.xlsx", "PK\x03\x04"), true},
		{file("~$loot.xlsx", "\x05Owner"), false},
		{file("loot.csv", "\x00\x00\x01"), true},
		{file("Thumbs.db", "\xd0\xcf\x11\xe0"), false},
		{file("ci.yml", "on: push\njobs: {}\n"), false},
		{file("map.png", "\x89PNG"), false},
	} {
		c.Found = true
		if got := importer.Import([]importer.Input{c.Input}, importer.Options{}, &diag.List{}).Used != nil; got != c.want {
			t.Errorf("%s is used: %v", c.Name, got)
		}
	}
}

func TestExampleInTheManual(t *testing.T) {
	page, err := os.ReadFile("../../../../docs/import.md")
	must(t, err)
	fenced := func(language string) string {
		_, rest, _ := strings.Cut(string(page), "```"+language+"\n")
		code, _, _ := strings.Cut(rest, "```")
		return code
	}
	if result := run(file("wilds.md", fenced("markdown"))); result.book == nil || result.toml != fenced("toml") {
		t.Errorf("the manual's example gives:\n%s", result.toml)
	}
}

func TestPermalinkIsNoPartOfATitle(t *testing.T) {
	page := `<h2>Sea loot<a class="headerlink" href="#sea-loot">¶</a></h2><table><tr><th>d2<th>Find<tr><td>1-2<td>Rope</table>`
	if title := run(file("page.html", page)).book.Tables[0].Title; title != "Sea loot" {
		t.Errorf("the title is %q", title)
	}
}
