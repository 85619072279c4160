package load

import (
	"maps"
	"regexp"
	"slices"
	"sync"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// An addition is an item with gives_way = true in a rulebook that is extended. See check/additions.go.

func (s section) id() string { return ident.Of(s.key.Text) }

func (s section) givesWay() bool { return s.kind != patchKind && s.body.Get("gives_way").IsTrue() }

// UpTo returns the stack of the rulebooks from the base to the one at a position.
func (s *Stack) UpTo(layer int) *Stack {
	lower := *s
	lower.layers = s.layers[:layer+1]
	return &lower
}

// Additions returns the ids of the additions.
func (s *Stack) Additions() (ids []string) {
	for _, l := range s.layers[:s.Top()] {
		for _, item := range l.sections {
			if item.givesWay() {
				ids = append(ids, item.id())
			}
		}
	}
	return ids
}

// Clashes returns the ids of the additions that a later rulebook uses for items of its own.
func (s *Stack) Clashes() (ids []string) {
	added := map[string]bool{}
	for _, l := range s.layers {
		for _, item := range l.sections {
			if len(added) > 0 && item.kind != patchKind && added[item.id()] && !item.body.Get("replace").IsTrue() {
				ids = append(ids, item.id())
				delete(added, item.id())
			}
		}
		for _, item := range l.sections {
			if item.givesWay() {
				added[item.id()] = true
			}
		}
	}
	return ids
}

// AdditionAt returns the id of the addition that a place is in, or "".
func (s *Stack) AdditionAt(at diag.Origin) string {
	span := diag.SpanOf(at)
	layer := s.LayerOf(span.File)
	if layer < 0 || layer == s.Top() {
		return ""
	}
	id, start := "", -1
	for _, item := range s.layers[layer].sections {
		if head := item.key.Span(); head.File == span.File && head.Start <= span.Start && head.Start > start {
			id, start = "", head.Start
			if item.givesWay() {
				id = item.id()
			}
		}
	}
	return id
}

// Without returns the stack without an addition and the additions that need it.
func (s *Stack) Without(id, why string) *Stack {
	rest, ids := *s, []string{id}
	rest.layers = slices.Clone(s.layers)
	for i, l := range s.layers[:s.Top()] {
		kept := *l
		kept.sections, rest.layers[i] = slices.Clone(l.sections), &kept
		for count := -1; count != len(kept.sections); {
			count = len(kept.sections)
			kept.sections = slices.DeleteFunc(kept.sections, func(item section) bool {
				if item.givesWay() && !slices.Contains(ids, item.id()) && mentions(item.body, "", ids) {
					ids = append(ids, item.id())
				}
				return item.givesWay() && slices.Contains(ids, item.id())
			})
		}
	}
	rest.LeftOut = map[string]string{}
	for _, id := range ids {
		rest.LeftOut[id] = why
	}
	maps.Copy(rest.LeftOut, s.LeftOut)
	return &rest
}

var (
	idPattern     = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[\pL\pN_]+`) })
	bracesPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{[^{}]*\}`) })
)

// mentions reports whether any of some ids is a word in what stands under a key. In running text, only words in braces count.
func mentions(node *tree.Node, key string, ids []string) bool {
	texts := []string{node.Text}
	if slices.Contains([]string{"title", "text", "assumed", "name"}, key) {
		texts = bracesPattern().FindAllString(node.Text, -1)
	}
	for _, text := range texts {
		if slices.ContainsFunc(idPattern().FindAllString(text, -1), func(word string) bool { return slices.Contains(ids, ident.Of(word)) }) {
			return true
		}
	}
	for i, item := range node.Items {
		inner := key
		if (key == "steps" || key == "repeat") && item.IsScalar() && i == 2 {
			inner = "text"
		}
		if mentions(item, inner, ids) {
			return true
		}
	}
	return slices.ContainsFunc(node.Fields, func(field tree.Field) bool { return mentions(field.Value, field.Key.Text, ids) })
}
