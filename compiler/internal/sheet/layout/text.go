package layout

import (
	"iter"
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/style"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/fonts"
)

// look is how a run of text prints, but for its size and colour.
type look struct {
	font           fonts.Font
	raised, strike bool
	ref, url       string
	space          em
	hasSpace       bool

	// An atom with either of these has no characters.
	picture *style.Picture
	chip    *doc.Color
	height  em // of the picture
}

func (l *look) advance(char rune) (em, bool) {
	width, ok := l.font.Face.Advance(char)
	if l.raised {
		width = (width*raisedSize + 999) / 1000
	}
	return width, ok
}

// extra returns the height that a picture on a line of its own adds to that line.
func (l *look) extra() em { return max(0, l.height-iconHeight) }

// atom is characters in one look that no line break parts: most often a word.
type atom struct {
	text         string
	look         *look
	width, space em // the space follows it, unless the line ends there
	after        lineBreak
}

// text is measured text, at no particular size.
type text struct {
	atoms   []atom
	width   em  // if nothing wraps
	longest em  // the width of the longest word
	extra   em  // the height that pictures add to its lines
	lines   int // if nothing wraps
}

func newText(atoms []atom) text {
	t := text{atoms: atoms}
	var line, word em
	for i, a := range atoms {
		line, word = line+a.width, word+a.width
		t.extra += a.look.extra()
		t.width, t.longest = max(t.width, line), max(t.longest, word)
		line, word = line+a.space, word+a.space
		if a.after != noBreak {
			word = 0
		}
		if a.after == hardBreak || i == len(atoms)-1 {
			line = 0
			t.lines++
		}
	}
	return t
}

func (t text) empty() bool { return len(t.atoms) == 0 }

// wrap yields the atoms and the width of each line.
func (t text) wrap(room em) iter.Seq2[[]atom, em] {
	return func(yield func([]atom, em) bool) {
		for rest := t.atoms; len(rest) > 0; {
			count, width := firstLine(rest, room)
			if !yield(rest[:count], width) {
				return
			}
			rest = rest[count:]
		}
	}
}

// firstLine breaks greedily: it takes as many atoms as fit, and at least one word.
func firstLine(atoms []atom, room em) (count int, width em) {
	var x em
	taken := noBreak
	for i := range atoms {
		a := &atoms[i]
		x += a.width
		if x > room && count > 0 {
			break
		}
		if a.after == hardBreak || i == len(atoms)-1 {
			return i + 1, x
		}
		if a.after != noBreak && a.after >= taken {
			count, width, taken = i+1, x, a.after
		}
		x += a.space
	}
	return count, width
}

// height returns the height of the text at a size, wrapped to a width.
func (t *text) height(size, width length) length {
	lines := t.lines
	if scale(t.width, size) > width {
		lines = t.lineCount(ems(width, size))
	}
	return length(lines)*scale(leading, size) + length(t.extra)*size/1000
}

func (t *text) lineCount(room em) (lines int) {
	for rest := t.atoms; len(rest) > 0; lines++ {
		count, _ := firstLine(rest, room)
		rest = rest[count:]
	}
	return lines
}

// chunks cuts the text into texts of so many lines.
func (t text) chunks(room em, lines int) []text {
	var chunks []text
	start, end, count := 0, 0, 0
	for line := range t.wrap(room) {
		end += len(line)
		count += 1 + int(line[0].look.extra()/leading)
		if count >= lines || end == len(t.atoms) {
			chunks, start, count = append(chunks, newText(t.atoms[start:end])), end, 0
		}
	}
	return chunks
}

// clipped returns the text or, if that takes more than so many lines, its start and an ellipsis.
func (t text) clipped(room em, lines int, ellipsis text) (_ text, cut bool) {
	if len(t.chunks(room, lines)) <= 1 {
		return t, false
	}
	return t.chunks(room-ellipsis.width, lines)[0].then(0, ellipsis), true
}

// then returns the text followed by a space, which may be 0, and more.
func (t text) then(space em, more text) text {
	atoms := slices.Concat(t.atoms, more.atoms)
	if !t.empty() {
		joint := &atoms[len(t.atoms)-1]
		joint.space, joint.after = space, softBreak
	}
	return newText(atoms)
}

// trailingMark returns the width of the raised marks at the end.
func trailingMark(line []atom) (width em) {
	for i := len(line) - 1; i >= 0 && line[i].look.raised; i-- {
		width += line[i].width
	}
	return width
}
