package toml

import (
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/model"
)

// The parser counts what it meets, and refuses what would make the decoder overflow its stack or exhaust memory.
const (
	maxNesting = model.MaxNesting     // of [ ] and { }
	maxDepth   = model.MaxNesting + 1 // of names in a path
	// The decoder keeps the whole path of every key. This bounds the bytes that those of one file take.
	maxKeyBytes = 600 << 20
	keyOverhead = 300
	maxOthers   = model.MaxCells + model.MaxCells/5
	maxSlips    = 100_000
)

// Count is the values in the files of one rulebook so far.
type Count struct {
	cells  int
	others int // all that is not a cell, a row or a row's key
}

// tally is what the parser counts against the limits.
type tally struct {
	count     *Count
	keyBytes  int
	overLimit bool
}

// keyPath is the size of a key with the names of all the tables around it.
type keyPath struct{ depth, bytes int }

// role is what a value is to a rulebook, as far as its key shows.
type role uint8

const (
	other role = iota
	rowList
	entryList
	row
	cell
	counted // with its row
)

func roleUnder(key string) role {
	switch key {
	case "rows":
		return rowList
	case "entries":
		return entryList
	}
	return other
}

// item returns the role of a value in an array. A row counts as one cell, and stands for its key and its first.
func (r role) item(index int) role {
	switch {
	case r == rowList:
		return row
	case r == row && index < 2:
		return counted
	case r == row, r == entryList:
		return cell
	}
	return other
}

const splitHint = "split it into several rulebooks"

func (p *parser) countValue(as role) bool {
	switch as {
	case row, cell:
		p.count.cells++
	case other:
		p.count.others++
	}
	switch {
	case p.count.cells > model.MaxCells, p.count.others > maxOthers:
		return p.refuse("this takes the rulebook past the limit of 5,000,000 cells", splitHint)
	case len(p.mends) > maxSlips:
		return p.refuse("this file has more slips than the limit of 100,000", "mend those that are shown, with search and replace")
	}
	return true
}

// countHeading counts a key for each table on the path, as a heading may make them all.
func (p *parser) countHeading(path keyPath) bool {
	for range path.depth {
		if !p.countKey(path) {
			return false
		}
	}
	return true
}

func (p *parser) countKey(path keyPath) bool {
	p.keyBytes += keyOverhead + 2*path.bytes + 16*path.depth
	switch {
	case path.depth > maxDepth:
		return p.tooDeep()
	case p.keyBytes > maxKeyBytes:
		return p.refuse("this file has more keys, or longer ones, than can be read", splitHint)
	}
	return true
}

func (p *parser) tooDeep() bool {
	return p.refuse("this is nested deeper than the limit of 100", "a rulebook needs only a few levels: check that each [ and { is closed")
}

// refuse ends the parse.
func (p *parser) refuse(message, hint string) bool {
	p.diags.Errorf(diag.Limit, p.span(p.at, p.at+1), "%s", message).WithHint("%s", hint)
	p.overLimit = true
	return false
}

// likelyParts is enough parts for nearly any text, so that their list need not grow by copying.
func likelyParts(text string) int {
	signs := strings.Count(text, ",") + strings.Count(text, "[") + 3*strings.Count(text, "=")
	return min(signs+signs/16+16, 3*model.MaxCells)
}
