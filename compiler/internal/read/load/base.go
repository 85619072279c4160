package load

import (
	"errors"
	"regexp"
	"strings"
	"sync"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/source"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// A finding quotes its line. Whoever can write `extends` could thus have any file printed into a log, so a base with
// faults is only quoted if it plainly is a rulebook.

var errNoRulebook = errors.New("it is no rulebook")

// headingPattern matches the heading of an item or of [rulebook], however it ends. It gives the kind, and any id.
var headingPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^[ \t]*\[+[ \t]*(rulebook|values|enum|table|record|procedure|check|note|sheet|patch)[ \t]*(?:\][ \t]*(?:#.*)?\r?$|\.[ \t]*("[^"\n]*"|[^.\]\n]*))`)
})

func isPlainlyRulebook(file *source.File) bool {
	if !IsTOML(file.Name) {
		return false
	}
	for _, heading := range headingPattern().FindAllStringSubmatch(file.Text, 10) {
		if heading[1] == "rulebook" || heading[2] != "" {
			return true
		}
	}
	return false
}

// mayBeBase reports whether a file that was parsed can be a base, or a part of one.
func mayBeBase(file *source.File, root *tree.Node, found *diag.List) bool {
	if isPlainlyRulebook(file) {
		return true
	}
	var more diag.List
	return root != nil && found.Errors() == 0 && new(layer).add(root, true, &more) && more.Errors() == 0
}

// HasHeading reports whether a line of some text is a heading of a rulebook.
func HasHeading(text string) bool {
	_, lines, _ := strings.Cut(text, "\n")
	return headingPattern().MatchString(lines)
}
