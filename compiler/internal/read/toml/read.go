// Package toml reads and writes TOML.
//
// Parse gives a file's lossless syntax tree, with every place and comment. The parser is lenient: it reports
// common slips and notes a mend for each, so that one run finds the faults behind them too. Decode then has
// BurntSushi/toml, which keeps no places and stops at the first fault, judge the text and give the values.
package toml

import (
	"errors"
	"strings"
	"sync"

	"github.com/BurntSushi/toml"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/source"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// DamagedKey is the key that a table has in place of a part that could not be read.
const DamagedKey = "\x00damaged"

// Read parses and decodes a file that stands alone.
func Read(file *source.File, diags *diag.List) *tree.Node {
	return Parse(file, &Count{}, diags).Decode(diags)
}

// Decode returns the document's values, or nil if too little of it could be read.
func (d *Document) Decode(diags *diag.List) *tree.Node {
	if d.lost {
		return nil
	}
	defined := define(d)
	values, err := decode(d, len(defined.repeats) == 0)
	if isRepetition(err) && len(defined.repeats) > 0 {
		d = reparse(d.File, defined.refuseRepeats(diags))
		defined = define(d)
		values, err = decode(d, false)
	}
	if err != nil {
		d.reportDecodeError(err, diags)
		return nil
	}
	defined.warnOfRepeats(diags)
	// The syntax tree would take a tenth of a large rulebook's memory, and a sound one never asks for a place.
	file, skipped := d.File, d.skipped
	nodes := tree.NewDocument(places{file, sync.OnceValue(func() *Document { return reparse(file, skipped) })})
	return builder{defined, nodes}.table(values, defined.root)
}

func isRepetition(err error) bool {
	parseError, ok := errors.AsType[toml.ParseError](err)
	return ok && strings.Contains(parseError.Message, "already")
}

func (d *Document) reportDecodeError(err error, diags *diag.List) {
	at, message := 0, err.Error()
	if parseError, ok := errors.AsType[toml.ParseError](err); ok {
		at, message = d.unmended(parseError.Position.Start), parseError.Message
	}
	span := d.span(at, at+1)
	if isRepetition(err) {
		diags.Errorf(diag.Duplicate, span, "this is already set further up").WithHint(keepOne)
		return
	}
	if len(message) > 200 {
		message = diag.Cut(message)
	}
	diags.Errorf(diag.Syntax, span, "this cannot be read as TOML: %s", message).
		WithHint(`a line is a [heading] or key = value, and text goes in "straight quotes"`)
}
