package editor

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/command/edit"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// The subjects that are no items. No id has a colon.
const (
	bookSubject   = ":book"
	valuesSubject = ":values"
	filePrefix    = ":file/"
)

// subject is something that is edited in one view, and where its edits are written.
type subject struct {
	name string
	item *decl.Item // nil unless it is an item
	file *ownFile
	path edit.Path  // of its declaration or its patch; nil for a whole file
	own  *tree.Node // what the rulebook has at that path, or nil

	isPatched bool         // it is a base's, so edits go into a patch
	inherited []*tree.Node // the bases' declaration and patches, in order
}

// subjectNamed returns nil if there is no such thing.
func (s *Snapshot) subjectNamed(name string) *subject {
	switch fileName, isFile := strings.CutPrefix(name, filePrefix); {
	case isFile && s.fileNamed(fileName) == nil:
		return nil
	case isFile:
		return &subject{name: name, file: s.fileNamed(fileName)}
	case name == bookSubject:
		return &subject{name: name, file: s.own[0], path: edit.Path{"rulebook"}, own: s.stack.Manifest()}
	case name == valuesSubject:
		values := edit.Path{"values"}
		file := first(s.own, func(file *ownFile) bool { return file.parsed() != nil && file.parsed().Has(values) })
		return &subject{name: name, file: cmp.Or(file, s.own[0]), path: values}
	}
	return s.itemNamed(name)
}

func (s *Snapshot) itemNamed(id string) *subject {
	it := &subject{name: id, item: declaredIn(s.declared, id), file: s.own[0], path: edit.Path{"patch", id}, isPatched: s.extends()}
	if it.item == nil && (id == model.ReferenceSheet || id == model.HandoutSheet && s.extends()) {
		it.item = &decl.Item{Kind: decl.SheetKind, ID: id, Sheet: &decl.Sheet{AllItems: true}}
	}
	if it.item == nil {
		return nil
	}
	if !it.isPatched {
		it.path[0] = string(it.item.Kind)
	}
	for i, typed := range s.typed {
		switch {
		case typed.ID != id:
		case i < s.inherited && typed.IsPatch:
			it.inherited = append(it.inherited, typed.Body)
		case i < s.inherited:
			it.inherited = []*tree.Node{typed.Body}
		case it.own == nil || it.isPatched && !typed.IsPatch:
			it.own, it.file, it.isPatched = typed.Body, cmp.Or(s.fileAt(typed.Key), it.file), typed.IsPatch
			it.path = edit.Path{string(it.item.Kind), typed.Key.Text}
			if typed.IsPatch {
				it.path[0] = "patch"
			}
		}
	}
	if !it.isPatched {
		it.inherited = nil
	}
	return it
}

// declaredIn returns an item of a book, even if house rules remove it, or nil.
func declaredIn(book *decl.Book, id string) *decl.Item {
	hasID := func(item *decl.Item) bool { return item.ID == id }
	return cmp.Or(first(book.Items, hasID), first(book.Removed, hasID))
}

// written returns what a key of the subject is set to, or nil.
func (it *subject) written(key string) *tree.Node { return cmp.Or(under(it.own, key), it.inBase(key)) }

// pathOf reads the key of a field, which is such as "title" or "notes.a".
func pathOf(key string) edit.Path { return strings.SplitN(key, ".", 2) }

func under(node *tree.Node, key string) *tree.Node {
	for _, part := range pathOf(key) {
		node = node.Get(part)
	}
	return node
}

// inBase returns what a key is set to without the rulebook's own patch, or nil.
func (it *subject) inBase(key string) (node *tree.Node) {
	for _, body := range it.inherited {
		node = cmp.Or(under(body, key), node)
	}
	return node
}

// isRemoved reports whether house rules take the item out.
func (it *subject) isRemoved() bool { return it.written("remove").IsTrue() }

// pathTo returns the way from the subject's own text to a node, or nil if the node is written elsewhere.
func (it *subject) pathTo(node *tree.Node) edit.Path {
	if node == nil || it.own == nil {
		return nil
	}
	return pathIn(it.own, node.Span())
}

// pathIn goes by places, since the loader copies some nodes.
func pathIn(root *tree.Node, wanted diag.Span) edit.Path {
	look := func(key string, inner *tree.Node) edit.Path {
		if inner.Span() == wanted {
			return edit.Path{key}
		}
		if rest := pathIn(inner, wanted); rest != nil {
			return edit.Path{key}.To(rest...)
		}
		return nil
	}
	for i, inner := range root.Items {
		if path := look(strconv.Itoa(i), inner); path != nil {
			return path
		}
	}
	for _, field := range root.Fields {
		if path := look(field.Key.Text, field.Value); path != nil {
			return path
		}
	}
	return nil
}

// walk visits all that is in a node, which may be nil. It goes through a list backwards, so that items can be deleted on the way.
func walk(node *tree.Node, path edit.Path, visit func(*tree.Node, edit.Path)) {
	if node == nil {
		return
	}
	visit(node, path)
	for i, item := range slices.Backward(node.Items) {
		walk(item, path.At(i), visit)
	}
	for _, field := range node.Fields {
		walk(field.Value, path.To(field.Key.Text), visit)
	}
}

// at returns what the subject's own text has at a path, or nil.
func (it *subject) at(path edit.Path) *tree.Node {
	node := it.own
	for _, key := range path {
		if i, err := strconv.Atoi(key); err == nil && node != nil && i < len(node.Items) {
			node = node.Items[i]
		} else {
			node = node.Get(key)
		}
	}
	return node
}

// excerpt returns where the subject's own text is in its file. That is nowhere, at the end, if it has none, and
// the whole file if it does not stand in one piece.
func (it *subject) excerpt() (start, end int) {
	parsed := it.file.parsed()
	if parsed == nil || it.path == nil {
		return 0, len(it.file.text)
	}
	if start, end, ok := parsed.Excerpt(it.path); ok {
		return start, end
	}
	if parsed.Has(it.path) {
		return 0, len(it.file.text)
	}
	return len(it.file.text), len(it.file.text)
}

func (s *Snapshot) tomlOf(name string) string {
	it := s.subjectNamed(name)
	if it == nil {
		return ""
	}
	start, end := it.excerpt()
	return it.file.text[start:end]
}

// Revision changes whenever what a subject's view is made from does.
func (s *Snapshot) Revision(name string) string {
	parts, it := []string{s.tomlOf(name)}, s.subjectNamed(name)
	if it == nil {
		return digest()
	}
	if it.isPatched {
		parts = append(parts, s.others)
	}
	for _, i := range s.valuesOf(it) { // which any file may have
		value := s.declared.Values[i]
		parts = append(parts, strconv.Itoa(i), value.ID, value.Value.String(), value.Unit.String())
	}
	return digest(parts...)
}
