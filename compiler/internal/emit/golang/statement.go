package golang

import (
	"slices"
	"strings"
)

// line is a statement, or a part of one. What is kept of it is settled once the whole function is known.
type line struct {
	text  string
	role  role
	name  string   // of the variable that the role is about
	reads []string // the variables whose values it uses
}

type role uint8

const (
	declares role = iota + 1
	assigns
	// silences is "_ = name" after a variable that is read once just to build it up, as by append. Linters
	// would call that unused, so the line is kept unless something else reads the variable.
	silences
	// sortsPool is kept only if the order of some list can change a result.
	sortsPool
	// succeeds is a return that lacks the nil for its error, if the function turns out to have one.
	succeeds
)

func declaring(name string) line { return line{role: declares, name: name} }

func (f *function) silence(name string) { f.write(line{role: silences, name: name}, "_ = %s", name) }

// rename changes the name of a variable that was declared from some line on, and reports whether there is one.
func (b *block) rename(firstLine int, from, to string) bool {
	lines := b.lines[firstLine:]
	if !slices.ContainsFunc(lines, func(l line) bool { return l.role == declares && l.name == from }) {
		return false
	}
	for i, l := range lines {
		lines[i].text, lines[i].name = renamed(l.text, from, to), renamed(l.name, from, to)
		for j, read := range l.reads {
			l.reads[j] = renamed(read, from, to)
		}
	}
	return true
}

// body returns the statements. Go refuses a variable that nothing reads, so the values of such a one are discarded.
func (f *function) body() string {
	lines := slices.DeleteFunc(slices.Clone(f.lines), func(l line) bool { return l.role == sortsPool && !f.orderShows })
	reads := map[string]int{}
	for _, l := range lines {
		for _, name := range l.reads {
			reads[name]++
		}
	}
	var text strings.Builder
	for _, l := range lines {
		switch {
		case l.role == silences && reads[l.name] > 1:
		case l.role == succeeds:
			text.WriteString(l.text + f.success + "\n")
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
