package editor

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/command/edit"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/toml"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// control is how a field is filled in. The zero control is one line of text.
type control string

const (
	prose   control = "prose"
	formula control = "formula"
	choice  control = "choice"
	toggle  control = "toggle"
	colour  control = "colour"
)

// fieldSpec describes a key that has a plain field.
type fieldSpec struct {
	key, label, hint string
	control          control
	choices          []string // values and their labels, by turns
	spelling         spelling // asText if it is nil
	otherwise        string   // what holds if the key is left out
}

func (spec fieldSpec) spell(typed string) string {
	switch {
	case spec.control == toggle && typed != "true":
		return ""
	case spec.control == toggle:
		return typed
	case spec.spelling != nil:
		return spec.spelling(typed)
	}
	return asText(typed)
}

// Field is one key of a subject, or of one of its parts.
type Field struct {
	Key     string   `json:"key"`
	Label   string   `json:"label"`
	Hint    string   `json:"hint,omitempty"`
	Control control  `json:"control,omitempty"`
	Choices []string `json:"choices,omitempty"`
	Text    string   `json:"text"`
	Was     *string  `json:"was,omitempty"` // in the base, if a house rule has changed it

	at *tree.Node
}

func (spec fieldSpec) show(node *tree.Node) string {
	if node != nil && node.Kind == tree.Array {
		return strings.Join(slice.Map(node.Items, func(item *tree.Node) string { return strings.Join(strings.Fields(item.String()), " ") }), "\n")
	}
	return cmp.Or(textOf(node, ""), spec.otherwise)
}

// field fills a field from some keys. inBase is nil unless a base has what they belong to.
func (spec fieldSpec) field(prefix string, now, inBase func(string) *tree.Node) Field {
	f := Field{Key: prefix + spec.key, Label: spec.label, Hint: spec.hint, Control: spec.control, Choices: spec.choices, at: now(spec.key)}
	f.Text = spec.show(f.at)
	if inBase != nil && spec.show(inBase(spec.key)) != f.Text {
		f.Was = new(spec.show(inBase(spec.key)))
	}
	return f
}

// fieldSpecs lists the keys of a subject that have fields.
func fieldSpecs(it *subject) []fieldSpec {
	if it.name == bookSubject {
		return []fieldSpec{
			{key: "title", label: "Title", hint: "Untitled rules"},
			{key: "source", label: "Who wrote these rules", hint: "Printed at the foot of every page"},
			{key: "license", label: "Terms of use"},
			{key: "language", label: "Language of the words that tablec prints", control: choice, otherwise: "en", choices: []string{
				"en", "English", "de", "Deutsch", "es", "Español", "fr", "Français", "it", "Italiano", "pt", "Português", "pl", "Polski", "ru", "Русский", "ja", "日本語"}},
		}
	}
	if it.item == nil {
		return nil
	}
	specs := []fieldSpec{{key: "title", label: "Title", hint: ident.Title(it.name)}}
	ifWritten := func(spec fieldSpec) {
		if it.written(spec.key) != nil {
			specs = append(specs, spec)
		}
	}
	ifWritten(fieldSpec{key: "roll", label: "Dice", hint: "d6, 2d6, d100", spelling: func(typed string) string { return orEmpty(asText(typed)) }})
	ifWritten(fieldSpec{key: "formula", label: "Each cell is", control: formula})
	ifWritten(fieldSpec{key: "assert", label: "This must be true", control: formula})
	ifWritten(fieldSpec{key: "from", label: "The text comes from"})
	if it.item.Kind == decl.SheetKind {
		return append(specs, sheetFields(it)...)
	}
	if it.written("from") == nil {
		specs = append(specs, fieldSpec{key: "text", label: "Text", control: prose, hint: "Printed under the title. **Bold** and *italic* go between stars."})
	}
	var notes []decl.Footnote
	if it.item.Table != nil {
		notes = it.item.Table.Notes
	}
	for _, note := range notes {
		if name := note.Name.String(); name != "" && !strings.Contains(name, "/") {
			specs = append(specs, fieldSpec{key: "notes." + name, label: "Note for the cells with [^" + name + "]", control: prose})
		}
	}
	if len(notes) > 0 && !slices.ContainsFunc(notes, func(note decl.Footnote) bool { return note.Name != nil }) {
		specs = append(specs, fieldSpec{key: "notes", label: "Notes below the table, one to a line", control: prose, spelling: asLines})
	}
	return append(specs, fieldSpec{key: "assumed", label: "Assumptions", control: prose, spelling: asLines, hint: "Your rulings, one to a line; they print as footnotes"})
}

func (s *Snapshot) fieldsOf(it *subject) (fields []Field) {
	var inBase func(string) *tree.Node
	if it.isPatched {
		inBase = it.inBase
	}
	if t := s.tableOf(it); t != nil && t.kind() != "" {
		kind := kindField()
		if t.kind() == listKind {
			kind.choices = []string{listKind, "By picking from a list", rolledKind, "By a roll of dice"}
		}
		fields = append(fields, Field{Key: kind.key, Label: kind.label, Control: kind.control, Choices: kind.choices, Text: t.kind()})
	}
	for _, spec := range fieldSpecs(it) {
		fields = append(fields, spec.field("", it.written, inBase))
	}
	return fields
}

func (c *change) setField(it *subject, key, typed string) {
	spec := first(fieldSpecs(it), func(spec fieldSpec) bool { return spec.key == key })
	value := spec.spell(typed)
	switch t := c.tableOf(it); {
	case strings.Contains(key, "/"):
		c.setMemberField(it, key, typed)
	case key == kindField().key && t != nil:
		c.setKind(t, typed)
	case key == "modifier" && t != nil:
		c.setModifier(t, typed)
	case spec.key == "":
		c.refuseForm()
	case typed == spec.show(it.written(key)):
	case it.isPatched && typed == spec.show(it.inBase(key)):
		c.set(it, pathOf(key), "")
	case it.isPatched && value == "":
		c.set(it, pathOf(key), blankLike(it.inBase(key)))
	case value != "" && c.open(it.file).Get(it.path.To(key)).IsArray():
		setLines(c.list(it, key), strings.Split(spec.show(it.own.Get(key)), "\n"), linesOf(typed))
	case value != "" && it.own != nil && len(it.own.Fields) > 0 && (key == "title" || key == "text" && it.own.Get("rows") != nil):
		c.open(it.file).SetBefore(it.path.To(key), value, firstKeyBelow(it.own, key))
	default:
		c.set(it, pathOf(key), value)
	}
}

// setLines changes only the items of a list that differ.
func setLines(list *edit.Value, old, fresh []string) {
	same := 0
	for same < min(len(old), len(fresh)) && old[same] == fresh[same] {
		same++
	}
	for len(old) > same && len(fresh) > same && old[len(old)-1] == fresh[len(fresh)-1] {
		old, fresh = old[:len(old)-1], fresh[:len(fresh)-1]
	}
	for i := same; i < max(len(old), len(fresh)); i++ {
		switch {
		case i >= len(fresh) && len(fresh) < list.Len():
			list.Remove(len(fresh))
		case i >= len(fresh):
		case i < min(len(old), list.Len()):
			list.Put(i, toml.Quote(fresh[i]))
		default:
			list.Insert(i, toml.Quote(fresh[i]))
		}
	}
}

// blankLike returns what a patch sets a key to in order to clear it.
func blankLike(node *tree.Node) string {
	switch {
	case node != nil && node.Kind == tree.Bool:
		return "false"
	case node != nil && node.Kind == tree.Array:
		return "[]"
	}
	return `""`
}

// firstKeyBelow returns the key above which a title or a text reads best.
func firstKeyBelow(body *tree.Node, key string) string {
	return first(body.Fields, func(field tree.Field) bool { return key == "title" || field.Key.Text != "title" }).Key.String()
}

// setModifier takes the lowest and the highest, with a space between.
func (c *change) setModifier(t *table, typed string) {
	low, high, _ := strings.Cut(typed, " ")
	c.open(t.file).SetBefore(t.path.To("modifier"), groupOf("min", asScalar(low), "max", asScalar(high)), "rows")
}
