package ident

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// Named is a name, with the id that its author chose for it, if any.
type Named struct {
	Name   string
	Chosen string // already an id
}

// Set is names that are told apart from one another, such as the values of an enum or the columns of a table.
type Set struct {
	// IDs has one for each name. Names that differ in their signs get different ids: the one without signs, or else the
	// first, keeps the plain id, and the others spell their signs out. Names that are the same share an id.
	// A name that gives no id has "".
	IDs []string

	byID    map[string]int
	byName  map[string]int // only of names whose id is not Of(name), so nil in most sets
	byWords map[string]int // those with a chosen id, by the id that the name would give
	bySigns map[string]int // those of them that have signs, by WithSigns
}

// NewSet gives out the ids of names.
func NewSet(names []Named) *Set {
	s := &Set{IDs: make([]string, len(names)), byID: make(map[string]int, len(names))}
	var contested []int // the names whose plain id is empty, or came earlier
	for i, n := range names {
		id := n.Chosen
		if id == "" {
			id = Of(n.Name)
		} else {
			s.remember(n.Name, i)
			s.byWords[Of(n.Name)] = i
		}
		s.IDs[i] = id
		if _, taken := s.byID[id]; taken || id == "" {
			contested = append(contested, i)
		} else {
			s.byID[id] = i
		}
	}
	if contested != nil {
		s.settle(names, contested)
	}
	return s
}

// settle decides who keeps each contested id, and spells out the signs of the others.
func (s *Set) settle(names []Named, contested []int) {
	isPlain := func(i int) bool { return names[i].Chosen != "" || !HasSigns(names[i].Name) }
	var losers []int
	for _, i := range contested {
		holder, held := s.byID[s.IDs[i]]
		if held && isPlain(i) && !isPlain(holder) {
			s.byID[s.IDs[i]], i = i, holder
		}
		losers = append(losers, i)
	}
	given := map[string]string{} // ids, by WithSigns
	for _, i := range losers {
		name, spelled := names[i].Name, WithSigns(names[i].Name)
		holder, held := s.byID[s.IDs[i]]
		switch {
		case isPlain(i), held && names[holder].Chosen == "" && WithSigns(names[holder].Name) == spelled:
		case !held && utf8.RuneCountInString(strings.Trim(name, "*†+•")) > 2: // "–" and "***" are results, but "???" is no name
		case given[spelled] != "":
			s.IDs[i] = given[spelled]
		default:
			s.IDs[i] = s.unused(spelled)
			given[spelled], s.byID[s.IDs[i]] = s.IDs[i], i
			s.remember(name, i)
		}
	}
}

func (s *Set) unused(id string) string {
	free := id
	for n := 2; s.Has(free); n++ {
		free = id + "_" + strconv.Itoa(n)
	}
	return free
}

func (s *Set) remember(name string, i int) {
	if s.byName == nil {
		s.byName, s.bySigns, s.byWords = map[string]int{}, map[string]int{}, map[string]int{}
	}
	s.byName[name] = i
	if HasSigns(name) {
		s.bySigns[WithSigns(name)] = i
	}
}

// Has reports whether a name has just this id.
func (s *Set) Has(id string) bool {
	_, has := s.byID[id]
	return has
}

// ByID returns the position of the name that has just this id.
func (s *Set) ByID(id string) (index int, found bool) {
	index, found = s.byID[id]
	return index, found
}

// Find returns the position of the name that some text stands for: the name as it is written, or else the name with
// the same words and signs, or else the one with the id that the text gives, or else one with its words.
func (s *Set) Find(text string) (index int, found bool) {
	if index, found = s.byName[text]; found {
		return index, true
	}
	if len(s.bySigns) > 0 && HasSigns(text) {
		if index, found = s.bySigns[WithSigns(text)]; found {
			return index, true
		}
	}
	id := Of(text)
	if index, found = s.byID[id]; found || id == "" {
		return index, found
	}
	index, found = s.byWords[id]
	return index, found
}
