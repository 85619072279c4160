package editor

import (
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/toml"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// View is one subject, as the forms that edit it.
type View struct {
	Subject  string `json:"subject"`
	Kind     string `json:"kind"` // of an item, or "book", "values" or "file"
	Title    string `json:"title"`
	Revision string `json:"revision"`
	File     string `json:"file"`
	TOML     string `json:"toml"`               // the rulebook's own text for it
	BaseTOML string `json:"baseToml,omitempty"` // how a base declares it

	IsBases   bool `json:"bases"`   // it is a base's, so edits are house rules
	HasHouse  bool `json:"house"`   // there are house rules to take back
	IsRemoved bool `json:"removed"` // by them
	IsDamaged bool `json:"damaged"` // its file has a syntax error, so only that file's text can be edited

	Fields   []Field   `json:"fields"`
	Grid     *Grid     `json:"grid,omitempty"`
	Lists    []List    `json:"lists,omitempty"`
	Board    *Board    `json:"board,omitempty"`
	Findings []Finding `json:"findings"`
}

// View returns nil if there is no such subject.
func (s *Snapshot) View(name string) *View {
	it := s.subjectNamed(name)
	if it == nil {
		return nil
	}
	v := &View{Subject: name, Revision: s.Revision(name), File: it.file.name, TOML: s.tomlOf(name), IsDamaged: it.file.parsed() == nil}
	switch {
	case it.item != nil:
		v.Kind, v.Title = string(it.item.Kind), it.item.Heading()
		v.IsBases, v.IsRemoved = it.isPatched, it.isRemoved()
		v.HasHouse = it.own != nil && (it.isPatched || declaredIn(s.base(), name) != nil)
	case name == bookSubject:
		v.Kind, v.Title = "book", s.declared.Title
	case name == valuesSubject:
		v.Kind, v.Title = "values", "Values"
	default:
		v.Kind, v.Title = "file", it.file.name
	}
	if len(it.inherited) > 0 && it.inherited[0].Kind == tree.Table {
		declaration := tree.NewTable(nil).Add(string(it.item.Kind), tree.NewTable(nil).Add(name, it.inherited[0]))
		v.BaseTOML = string(toml.Write(declaration, nil))
	}
	var t *table
	if !v.IsDamaged && !v.IsRemoved {
		t = s.tableOf(it)
		v.Fields, v.Lists, v.Board = s.fieldsOf(it), s.listsOf(it), s.boardOf(it)
	}
	if t != nil {
		checked, _ := s.entry(name).(*model.Table)
		v.Grid = t.grid(checked)
	}
	v.Findings = s.findingsOf(it, v, t)
	return v
}
