package diag

import "github.com/tablec/tablec/compiler/internal/base/ident"

// Suggest gives a finding about an unknown word its hint: the nearest known word, or else all of them
// after a lead such as "the columns are".
func (l *List) Suggest(d *Diagnostic, word, lead string, known func() []string) *Diagnostic {
	if l.errors > MaxShown || l.warnings > MaxShown {
		return d
	}
	words := known()
	// Thousands of faults among thousands of names must not cost their product.
	l.compared += len(words)
	if l.compared < 2_000_000 {
		if nearest := ident.Nearest(word, words); nearest != "" {
			return d.WithHint("did you mean %s?", Quote(nearest))
		}
	}
	if len(words) == 0 {
		return d.WithHint("check its spelling, or declare it")
	}
	return d.WithHint("%s %s", lead, Join(words, "and"))
}
