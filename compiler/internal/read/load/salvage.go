package load

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/source"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/toml"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// piece is the text of a file from one item's heading up to the next item's.
type piece struct {
	kind, id string
	file     *source.File
}

// looseHeading matches a heading that names no kind of item, as [weather] does.
var looseHeading = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\[(\pL[\pL\d_ .-]*)\]\s*$`) })

func piecesOf(file *source.File) (pieces []piece) {
	var starts []int
	at := 0
	for line := range strings.Lines(file.Text) {
		var next piece
		if m := headingPattern().FindStringSubmatch(line); m != nil {
			next = piece{kind: m[1], id: strings.Trim(m[2], "\"' \t\r")}
		} else if m := looseHeading().FindStringSubmatch(line); m != nil {
			next = piece{kind: "table", id: m[1]}
		}
		if next.kind != "" && (len(pieces) == 0 || pieces[len(pieces)-1] != next) {
			pieces, starts = append(pieces, next), append(starts, at)
		}
		at += len(line)
	}
	starts = append(starts, len(file.Text))
	for i := range pieces {
		pieces[i].file = &source.File{Name: file.Name, Text: file.Text[starts[i]:starts[i+1]]}
	}
	return pieces
}

// isDamaged reports whether a file cannot be taken in as a whole.
func isDamaged(p *parsedFile) bool {
	return p.root == nil || p.diags.Errors() > 0 || slices.ContainsFunc(p.root.Fields, func(field tree.Field) bool {
		return fileSpec().fields[field.Key.Text] == nil || field.Value.Get("rows") != nil
	})
}

// salvage takes in a file that cannot be read as a whole, one item at a time. An item that still cannot be read is kept as broken.
func (l *layer) salvage(file *source.File, mayHaveManifest bool, diags *diag.List) {
	for _, p := range piecesOf(file) {
		l.files = append(l.files, p.file)
		before := len(l.sections)
		if root := toml.Read(p.file, diags); root != nil {
			l.add(root, mayHaveManifest, diags)
		}
		if len(l.sections) == before && p.kind != "rulebook" && p.kind != "values" {
			key := tree.NewString(p.id, diag.Span{File: p.file})
			if p.id == "" {
				key.Text = "untitled " + p.kind + " " + tree.NewInt(int64(before+1), nil).String()
			}
			l.sections = append(l.sections, section{kind: decl.Kind(p.kind), key: key, body: tree.NewTable(key), broken: true})
		}
	}
}

// Typed is an item or a patch as it stands in its file.
type Typed struct {
	ID        string
	IsPatch   bool
	Key, Body *tree.Node
}

// Typed lists the items and patches of all the rulebooks, those of the base first.
func (s *Stack) Typed() (all []Typed) {
	for _, l := range s.layers {
		for _, item := range l.sections {
			all = append(all, Typed{item.id(), item.kind == patchKind, item.key, item.body})
		}
	}
	return all
}

// IsDamaged reports whether some of it could not be read as TOML.
func (t Typed) IsDamaged() bool {
	return t.Body.Kind != tree.Table || len(t.Body.Fields) == 0 || t.Body.Get(toml.DamagedKey) != nil
}

// Lines returns the lines below its heading, without those that are blank or comments.
// For each it gives what TOML reads there, as the items of a list or as one key, or nil.
func (t Typed) Lines() (lines []string, values []*tree.Node) {
	at := t.Key.Span()
	if at.File == nil {
		return nil, nil
	}
	_, text, _ := strings.Cut(at.File.Text[at.Start:], "\n")
	if next := headingPattern().FindStringIndex(text); next != nil {
		text = text[:next[0]]
	}
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		statement := line
		if line[0] == '[' || line[0] == '{' || line[0] == '"' {
			statement = "rows = [\n" + line + "\n]"
		}
		var faults diag.List
		root := toml.Read(&source.File{Name: at.File.Name, Text: statement}, &faults)
		if root.Get(toml.DamagedKey) != nil {
			root = nil
		}
		lines, values = append(lines, line), append(values, root)
	}
	return lines, values
}
