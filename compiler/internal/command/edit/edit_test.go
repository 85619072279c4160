package edit

import (
	"testing"
)

const weather = `# Mine.
[table.weather]
roll = 'd6'   # one die
rows = [ # by season
  # wet
  ["1-2", "Rain",  1], # often
  ["3-6", "Sunny", 0x2],
]

# The end.
`

func TestAnEditChangesOnlyItsOwnSpan(t *testing.T) {
	table := Path{"table", "weather"}
	rows := table.To("rows")
	for name, c := range map[string]struct {
		text string
		edit func(*File)
		want Change
	}{
		"a cell keeps the next in its column": {weather, func(f *File) { f.Set(rows.At(0).At(1), `"Fog"`) }, Change{`"Rain",  1`, `"Fog",   1`}},
		"a value keeps its comment":           {weather, func(f *File) { f.Set(table.To("roll"), `"d8"`) }, Change{`'d6'`, `"d8"`}},
		"a new key":                           {weather, func(f *File) { f.Set(table.To("title"), `"Sky"`) }, Change{"\n]\n", "\n]\ntitle = \"Sky\"\n"}},
		"a new row is aligned":                {weather, func(f *File) { f.Get(rows).Insert(2, `[7, "Hail", 3]`) }, Change{"0x2],\n", "0x2],\n  [7,     \"Hail\",  3],\n"}},
		"a removed row leaves the comment above": {weather, func(f *File) { f.Get(rows).Remove(0) },
			Change{"  [\"1-2\", \"Rain\",  1], # often\n", ""}},
		"a moved row takes its comments": {weather, func(f *File) { f.Get(rows).Move(0, 1) },
			Change{"  # wet\n  [\"1-2\", \"Rain\",  1], # often\n  [\"3-6\", \"Sunny\", 0x2],\n", "  [\"3-6\", \"Sunny\", 0x2],\n  # wet\n  [\"1-2\", \"Rain\",  1], # often\n"}},
		"a new item": {weather, func(f *File) { f.Set(Path{"patch", "a b", "change", "Mail", "ac"}, "4") },
			Change{"end.\n", "end.\n\n[patch.\"a b\"]\nchange = { Mail = { ac = 4 } }\n"}},
		"in braces": {"[p.a]\nc = { x = { y = 1 } }\n", func(f *File) { f.Set(Path{"p", "a", "c", "x", "z"}, "2") }, Change{"y = 1", "y = 1, z = 2"}},
		"by dots":   {"[p.a]\nc.x.y = 1\n", func(f *File) { f.Set(Path{"p", "a", "c", "w", "z"}, "2") }, Change{"1\n", "1\nc.w = { z = 2 }\n"}},
		"by headings": {"[p.a]\n[p.a.c.x]\ny = 1\n", func(f *File) { f.Set(Path{"p", "a", "c", "w", "z"}, "2") },
			Change{"1\n", "1\n\n[p.a.c]\nw = { z = 2 }\n"}},
		"in a repeated table": {"[[s.a.p]]\nt = 1\n[[s.a.p]]\nt = 2\n", func(f *File) { f.Set(Path{"s", "a", "p", "1", "t"}, "3") }, Change{"2", "3"}},
		"behind a comment":    {"a = [1 # one\n]\n", func(f *File) { f.Get(Path{"a"}).Insert(1, "2") }, Change{" # one\n", ", # one\n 2\n"}},
		"pruning": {"a = 1\n\n# Why.\n[p.a]\nc = { x = { y = 1 } }\n", func(f *File) { f.Prune(Path{"p", "a", "c", "x", "y"}) },
			Change{"\n[p.a]\nc = { x = { y = 1 } }", ""}},
		"pruning stops at a sibling": {"[p.a]\nc = { x = { y = 1 }, w = 2 }\n", func(f *File) { f.Prune(Path{"p", "a", "c", "x", "y"}) },
			Change{"x = { y = 1 }, ", ""}},
	} {
		file := OpenText(c.text)
		c.edit(file)
		if want, found := c.want.Apply(c.text); !found || file.String() != want {
			t.Errorf("%s: got\n%s\nwant\n%s", name, file, want)
		}
	}
}

func TestAChangeIsUndoneAfterEditsElsewhere(t *testing.T) {
	undo := Between("a\nx\nb\nx\nc\n", "a\nx\nb\ny\nc\n").Inverse()
	if got, ok := undo.Apply("new\na\nx\nb\ny\nc\n"); !ok || got != "new\na\nx\nb\nx\nc\n" {
		t.Errorf("got %q, %v", got, ok)
	}
	if _, ok := undo.Apply("a\nx\nb\nz\nc\n"); ok {
		t.Error("it was undone over another edit")
	}
}

func TestAFileIsSavedAsItWas(t *testing.T) {
	for saved, want := range map[string]string{
		"a\n":                       "b\n",
		"\ufeffa\r\n":               "\ufeffb\r\n",
		"\xff\xfea\x00\r\x00\n\x00": "\xff\xfeb\x00\r\x00\n\x00",
		"\xfe\xff\x00a\x00\n":       "\xfe\xff\x00b\x00\n",
	} {
		if got := string(EncodeLike([]byte(saved), "b\n")); got != want {
			t.Errorf("like %q: got %q, want %q", saved, got, want)
		}
	}
}
