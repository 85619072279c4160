package golang

import (
	"slices"
	"strings"
)

// line is a statement, or a part of one. What is kept of it is settled once the whole function is known.
type line struct {
	text string
	role role
	name string // of the variable that the role is about
}

type role uint8

const (
	declares role = iota + 1
	assigns
	// spares is "_ = name" after statements that build up a variable, and read it once to do so. It stays if nothing else reads it.
	spares
	// sortsPool stays if the order of some list can be seen.
	sortsPool
)

func declaring(name string) line { return line{role: declares, name: name} }

func (f *function) spare(name string) { f.write(line{role: spares, name: name}, "_ = %s", name) }

// rename changes the name of a variable that was declared from some line on, and reports whether there is one.
func (b *block) rename(firstLine int, from, to string) bool {
	lines := b.lines[firstLine:]
	if !slices.ContainsFunc(lines, func(l line) bool { return l.role == declares && l.name == from }) {
		return false
	}
	for i, l := range lines {
		lines[i] = line{renamed(l.text, from, to), l.role, renamed(l.name, from, to)}
	}
	return true
}

// body returns the statements. Go refuses a variable that nothing reads, so the values of such a one are discarded.
func (f *function) body() string {
	lines := slices.DeleteFunc(slices.Clone(f.lines), func(l line) bool { return l.role == sortsPool && !f.orderShows })
	reads := map[string]int{}
	for _, l := range lines {
		for _, name := range identifiers(l.text) {
			reads[name]++
		}
		if l.name != "" {
			reads[l.name]--
		}
	}
	var text strings.Builder
	for _, l := range lines {
		switch {
		case l.role == spares && reads[l.name] > 1:
		case l.name != "" && reads[l.name] == 0:
			text.WriteString(discarding(l.text, l.name))
		default:
			text.WriteString(l.text + "\n")
		}
	}
	return text.String()
}

// discarding rewrites a statement that declares or sets a variable that nothing reads.
func discarding(statement, name string) string {
	if strings.HasPrefix(statement, "var ") {
		return ""
	}
	for _, start := range []string{name + " := ", name + " = "} {
		if value, ok := strings.CutPrefix(statement, start); ok {
			return "_ = " + value + "\n"
		}
	}
	return statement + "\n_ = " + name + "\n"
}
