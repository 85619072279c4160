// Package toml reads a TOML file into a tree.
//
// BurntSushi/toml does the decoding. It keeps no positions and stops at the first fault, so a lenient
// scanner goes over the text again when there is something to report: to place values, and to mend
// common slips so that one run finds the faults behind them too.
package toml

import (
	"errors"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/source"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// DamagedKey is the key that a table has in place of a part that could not be read.
const DamagedKey = "\x00damaged"

// Read returns the document in a file, or nil if too little of it could be read.
func Read(file *source.File, diags *diag.List) *tree.Node {
	headings, ok := survey(file, file.Text, diags)
	if !ok {
		return nil
	}
	root, err := decode(file, file.Text, headings)
	if err == nil {
		return root
	}
	s := scan(file, nil, diags)
	if s.lost {
		return nil
	}
	if len(s.mends) > 0 {
		mended := s.mended()
		if headings, ok = survey(file, mended, diags); !ok {
			return nil
		}
		if root, err = decode(file, mended, headings); err == nil {
			return root
		}
	}
	reportDecodeError(err, s, diags)
	return nil
}

func reportDecodeError(err error, s *scanner, diags *diag.List) {
	at, message := 0, err.Error()
	if parseError, ok := errors.AsType[toml.ParseError](err); ok {
		at, message = s.unmended(parseError.Position.Start), parseError.Message
	}
	span := s.span(at, at+1)
	if strings.Contains(message, "already") {
		diags.Errorf(diag.Duplicate, span, "this is already set further up").WithHint("keep one of the two, or give this one another name")
		return
	}
	if len(message) > 200 {
		message = diag.Cut(message)
	}
	diags.Errorf(diag.Syntax, span, "this cannot be read as TOML: %s", message).
		WithHint(`a line is a [heading] or key = value, and text goes in "straight quotes"`)
}
