package golang

import (
	"fmt"
	"slices"
)

// block is a list of statements in the making.
type block struct {
	lines []line
	// pending has the values that throw dice and are in no statement yet, in the order that they must be evaluated.
	pending   []*value
	lastSpent charge
	ended     bool // by a return, after which nothing is written
}

// nested writes into a new block, which is added to nothing yet.
func (f *function) nested(write func()) *block {
	b := &block{ended: f.ended}
	f.resume(b, write)
	return b
}

func (f *function) resume(b *block, write func()) {
	outer := f.block
	f.block = b
	write()
	f.block = outer
}

// splice adds the statements of a block, after a statement that opens it.
func (f *function) splice(b *block) {
	if !f.ended {
		f.lines = append(f.lines, b.lines...)
	}
}

// closeWith splices a block, and writes its closing brace.
func (f *function) closeWith(b *block) {
	f.splice(b)
	f.statement("}")
}

// statement writes a line. Dice that are due before it, and are not in it, are first rolled into variables.
func (f *function) statement(format string, args ...any) { f.write(line{}, format, args...) }

func (f *function) write(l line, format string, args ...any) {
	start, end := f.pendingRun(valuesIn(args))
	due, later := f.pending[:start], f.pending[end:]
	f.pending = nil
	for _, v := range due {
		f.store(v, f.local("rolled"))
	}
	f.pending = later
	if !f.ended {
		l.text, l.reads = fmt.Sprintf(format, args...), readsOf(valuesIn(args))
		f.lines = append(f.lines, l)
	}
}

// pendingRun finds the last run of pending values that are all in used, or else an empty run at the end.
func (f *function) pendingRun(used []*value) (start, end int) {
	end = len(f.pending)
	for end > 0 && !slices.Contains(used, f.pending[end-1]) {
		end--
	}
	if end == 0 {
		return len(f.pending), len(f.pending)
	}
	for start = end; start > 0 && slices.Contains(used, f.pending[start-1]); {
		start--
	}
	return start, end
}

// compose writes an expression around values, which must be in the order of their evaluation.
func (f *function) compose(prec precedence, format string, args ...any) *value {
	used := valuesIn(args)
	v := &value{text: fmt.Sprintf(format, args...), prec: prec, Value: anyInt(), reads: readsOf(used)}
	v.rolls = slices.ContainsFunc(used, func(v *value) bool { return v.rolls })
	if v.rolls {
		start, end := f.pendingRun(used)
		f.pending = slices.Replace(f.pending, start, end, v)
	}
	return v
}

// rolling is compose for an expression that throws dice itself.
func (f *function) rolling(prec precedence, format string, args ...any) *value {
	v := f.compose(prec, format, args...)
	if !v.rolls {
		v.rolls = true
		f.pending = append(f.pending, v)
	}
	return v
}

// store puts a value in a new variable, which it then stands for.
func (f *function) store(v *value, name string) *value {
	f.write(declaring(name), "%s := %s", name, v)
	*v = value{text: name, prec: precPrimary, kind: v.kind, Value: v.Value, reads: []string{name}, pointer: v.pointer, key: v.key}
	return v
}

// reusable makes a value fit to be written more than once, or out of its turn.
func (f *function) reusable(v *value, name string) *value {
	if v.isCheap() {
		return v
	}
	return f.store(v, f.local(name))
}

// discard drops a value, but not its dice.
func (f *function) discard(v *value) {
	if v.rolls {
		f.statement("_ = %s", v)
	}
}

// declare writes "var name T".
func (f *function) declare(name, goType string) {
	f.write(declaring(name), "var %s %s", name, goType)
}

func (f *function) assign(name string, v *value) {
	f.write(line{role: assigns, name: name}, "%s = %s", name, v)
}
