package editor

import (
	"cmp"
	"fmt"
	"maps"

	"github.com/tablec/tablec/compiler/internal/command/edit"
)

// Action is one thing that is done to a subject. Which of its fields count depends on Do: see change.do.
type Action struct {
	Do      string `json:"do"`
	Subject string `json:"subject"`
	Key     string `json:"key,omitempty"`
	Text    string `json:"text,omitempty"`
	Row     int    `json:"row,omitempty"`
	Column  int    `json:"column,omitempty"`
	To      int    `json:"to,omitempty"`

	Cells   [][]string   `json:"cells,omitempty"`
	Panels  []Panel      `json:"panels,omitempty"`
	Changes []FileChange `json:"changes,omitempty"`
	Import  *Import      `json:"import,omitempty"`
}

// change is an action being carried out on a snapshot. Once it is refused, nothing that it goes on to do is kept.
type change struct {
	*Snapshot
	opened  map[*ownFile]*edit.File
	texts   map[*ownFile]string
	subject string // to show next, if it is another
	isRaw   bool   // the text was typed as TOML, and may have any fault
	refusal error
	// promises say whether a patch has had the effect that it was written for.
	promises []func(after *Snapshot) bool
}

func newChange(s *Snapshot) *change {
	return &change{Snapshot: s, opened: map[*ownFile]*edit.File{}, texts: map[*ownFile]string{}}
}

func (c *change) do(a Action) {
	switch a.Do {
	case "changes":
		c.applyChanges(a.Changes)
		return
	case "create":
		c.create(a)
		return
	case "import":
		c.importTables(a)
		return
	}
	it := c.subjectNamed(a.Subject)
	switch {
	case it == nil && a.Do == "toml": // it was deleted elsewhere, and is to be kept
		c.setTOML(&subject{file: c.own[0], path: edit.Path{"", a.Subject}}, a.Text)
	case it == nil:
		c.refuse("this is no longer in the rulebook")
	case a.Do == "toml":
		c.setTOML(it, a.Text)
	case it.file.parsed() == nil:
		c.refuseDamaged(it.file)
	default:
		c.doTo(it, a)
	}
}

func (c *change) doTo(it *subject, a Action) {
	switch a.Do {
	case "tidy":
		c.tidy(it)
	case "field":
		c.setField(it, a.Key, a.Text)
	case "add", "remove", "move":
		c.editList(it, a)
	case "delete":
		c.deleteItem(it)
	case "reset":
		c.reset(it)
	case "restore":
		c.restore(it, a.Key, a.Text)
	case "arrange":
		c.arrange(it, a.Panels)
	case "place":
		c.place(it, []string{a.Text}, a.To, a.Key)
	default:
		c.editTable(it, a)
	}
}

func (c *change) refuse(format string, args ...any) {
	c.refusal = cmp.Or(c.refusal, fmt.Errorf(format, args...))
}

func (c *change) refuseDamaged(file *ownFile) {
	c.refuse("the file %s has a slip, which must be mended first", file.name)
}

func (c *change) refuseForm() {
	c.refuse("this is written in a way that the form cannot change; change it under TOML")
}

// open returns a file to edit. For one that cannot be, it refuses, and returns an empty one.
func (c *change) open(file *ownFile) *edit.File {
	if file.parsed() == nil {
		c.refuseDamaged(file)
		return edit.OpenText("")
	}
	if c.opened[file] == nil {
		c.opened[file] = edit.OpenText(file.text)
	}
	return c.opened[file]
}

// set gives a key of a subject a value, which is TOML text. With no text it takes the key out.
func (c *change) set(it *subject, path edit.Path, text string) {
	switch file, whole := c.open(it.file), it.path.To(path...); {
	case text == "" && it.isPatched && !it.isInAddedRow(path):
		file.Prune(whole)
	case text == "":
		file.Delete(whole)
	case !file.Set(whole, text):
		c.refuseForm()
	}
}

// isInAddedRow reports whether a path leads to a cell or a key of a row that a patch adds. That row stays even if it is left empty.
func (it *subject) isInAddedRow(path edit.Path) bool {
	return it.item != nil && it.item.Table != nil && path[0] == "add" && len(path) > len(it.item.Table.Outer)+2
}

// list returns an array of a subject to edit. It makes one where there is none, or only a single value.
func (c *change) list(it *subject, path ...string) *edit.Value {
	file, whole := c.open(it.file), it.path.To(path...)
	switch value := file.Get(whole); {
	case value == nil && !file.Has(whole):
		c.set(it, path, "[]")
	case value != nil && !value.IsArray() && !value.IsTable():
		c.set(it, path, "["+value.String()+"]")
	}
	if value := file.Get(whole); value.IsArray() {
		return value
	}
	c.refuseForm()
	return edit.OpenText("none = []").Get(edit.Path{"none"})
}

func (c *change) appendTo(it *subject, key, text string) {
	list := c.list(it, key)
	list.Insert(list.Len(), text)
}

// contents returns the bytes of all the files after the change.
func (c *change) contents() map[string][]byte {
	for file, opened := range c.opened {
		c.texts[file] = opened.String()
	}
	contents := maps.Clone(c.Snapshot.contents)
	for file, text := range c.texts {
		if text != file.text {
			contents[file.path] = edit.EncodeLike(contents[file.path], text)
		}
	}
	return contents
}
