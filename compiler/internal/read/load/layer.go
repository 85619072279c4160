package load

import (
	"cmp"
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/base/language"
	"github.com/tablec/tablec/compiler/internal/base/source"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/toml"
	"github.com/tablec/tablec/compiler/internal/read/tree"
	"github.com/tablec/tablec/schema"
)

const patchKind decl.Kind = "patch"

// layer is one rulebook in a chain of them, each of which extends the one before.
type layer struct {
	name     string     // the default
	manifest *tree.Node // [rulebook], or nil
	origin   diag.Origin
	files    []*source.File
	sections []section
	values   []decl.NamedValue
	builtin  bool
	language *language.Language
}

// section is an item or a patch, which has been checked against its spec.
type section struct {
	kind      decl.Kind
	key, body *tree.Node
	broken    bool
}

// add takes in the document of one file, and reports whether the rulebook is sound enough to go on with.
func (l *layer) add(root *tree.Node, mayHaveManifest bool, diags *diag.List) bool {
	if format := root.Get("rulebook").Get("format"); format != nil && format.Kind == tree.Int && !knowsFormat(format, diags) {
		return false
	}
	first, ok := len(l.sections), true
	for _, field := range root.Fields {
		kind := field.Key.Text
		if kind == toml.DamagedKey {
			continue
		}
		if fileSpec().fields[kind] == nil {
			kind = reportUnknownSection(field, diags)
			if kind == "" {
				continue
			}
		}
		switch {
		case kind == "values":
			ok = l.addValues(field, diags) && ok
		case kind != "rulebook":
			ok = l.addSections(decl.Kind(kind), field, diags) && ok
		case mayHaveManifest:
			l.manifest, l.origin = field.Value, field.Value
			ok = conform(field.Value, fileSpec().fields[kind], kind, diags) && ok
		default:
			diags.Errorf(diag.Duplicate, field.Value, "in a folder, only rulebook.toml has a [rulebook] heading").
				WithHint("move these keys there, or move this file out of the folder if it is a rulebook of its own")
		}
	}
	slices.SortStableFunc(l.sections[first:], func(a, b section) int { return cmp.Compare(a.key.Int, b.key.Int) })
	return ok
}

func knowsFormat(format *tree.Node, diags *diag.List) bool {
	switch {
	case format.Int > schema.Version:
		diags.Errorf(diag.Format, format, "this rulebook is in format %d, and needs a newer tablec", format.Int).
			WithHint("this tablec reads format %d; install a later release", schema.Version)
	case format.Int < 1:
		diags.Errorf(diag.Format, format, "there is no format %d", format.Int).WithHint("write format = %d", schema.Version)
	}
	return format.Int <= schema.Version
}

func reportUnknownSection(field tree.Field, diags *diag.List) (meant string) {
	if field.Value.Kind != tree.Table {
		diags.Errorf(diag.UnknownKey, field.Key, "%s stands before any heading", diag.Quote(field.Key.Text)).
			WithHint("put a heading above it, such as [rulebook] or [table.weather]")
		return ""
	}
	if cmp.Or(field.Value.Get("rows"), field.Value.Get("entries"), field.Value.Get("roll")) != nil {
		diags.Errorf(diag.UnknownKey, field.Key, "this heading does not say what kind of item it starts").WithHint("write [table.%s]", diag.Cut(ident.Of(field.Key.Text)))
		return ""
	}
	return reportUnknownKey(field.Key, fileSpec(), diags)
}

func (l *layer) addSections(kind decl.Kind, group tree.Field, diags *diag.List) bool {
	itemSpec := fileSpec().fields[string(kind)].elem
	hasNoID := group.Value.Kind != tree.Table || slices.ContainsFunc(group.Value.Fields, func(field tree.Field) bool {
		return field.Value.Kind != tree.Table && itemSpec.fields[field.Key.Text] != nil
	})
	if hasNoID {
		diags.Errorf(diag.BadName, group.Value, "this %s has no id", kind).WithHint("give it one in its heading, as in [%s.weather]", kind)
		return false
	}
	for _, field := range group.Value.Fields {
		s := section{kind: kind, key: field.Key, body: field.Value}
		if field.Key.Text == toml.DamagedKey {
			return false
		}
		s.broken = field.Value.Kind != tree.Table
		if s.broken {
			diags.Errorf(diag.Type, field.Value, "this is not how a %s is declared", kind).
				WithHint("start it with [%s.%s], in single brackets, on a line of its own", kind, diag.Cut(ident.Of(field.Key.Text)))
		} else {
			s.broken = !conformFields(field.Value, itemSpec, diags)
		}
		l.sections = append(l.sections, s)
	}
	return true
}
