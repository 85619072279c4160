// Package explain has a page for each diagnostic code, with a broken example and its repair.
package explain

import (
	"cmp"
	_ "embed"
	"fmt"
	"strings"
	"sync"

	"github.com/BurntSushi/toml"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/ident"
)

//go:embed pages.toml
var pagesTOML string

// Page explains one code.
type Page struct {
	Code    diag.Code
	Summary string
	Detail  string

	File    string // that the example is saved as
	ANSI    bool   // the broken example is saved as Windows-1252
	Command string // that finds the fault
	Broken  string
	// The repair is an edit, or else a command.
	Repaired, Remedy string
}

// Pages returns all the pages.
func Pages() []Page { return pages() }

var pages = sync.OnceValue(func() []Page {
	var all struct{ Page []Page }
	if _, err := toml.Decode(pagesTOML, &all); err != nil {
		panic(err)
	}
	for i := range all.Page {
		page := &all.Page[i]
		page.File = cmp.Or(page.File, "rules.toml")
		page.Command = cmp.Or(page.Command, "tablec check "+page.File)
	}
	return all.Page
})

// Find returns the page of a code.
func Find(code string) (Page, error) {
	var codes []string
	for _, page := range Pages() {
		if ident.Of(string(page.Code)) == ident.Of(code) {
			return page, nil
		}
		codes = append(codes, string(page.Code))
	}
	if nearest := ident.Nearest(code, codes); nearest != "" {
		return Page{}, fmt.Errorf("there is no code %s; did you mean %q?", diag.Quote(code), nearest)
	}
	return Page{}, fmt.Errorf("there is no code %s; tablec explain lists them", diag.Quote(code))
}

// Describe says what a code means: in a sentence, in a paragraph, and as its whole page.
func Describe(code diag.Code) (short, full, help string) {
	page, _ := Find(string(code))
	return page.Summary, page.Summary + " " + strings.Join(strings.Fields(page.Detail), " "), page.Text()
}

// Text returns the page as it prints.
func (p Page) Text() string {
	saved := p.File
	if p.ANSI {
		saved += " (saved as ANSI)"
	}
	repair := "Repaired:\n\n" + indent(p.Repaired)
	if p.Remedy != "" {
		repair = "Repaired by running:\n\n" + indent(p.Remedy)
	}
	return fmt.Sprintf("%s: %s\n\n%s\n\nBroken, as `%s` finds in %s:\n\n%s\n%s", p.Code, p.Summary, strings.TrimSpace(p.Detail), p.Command, saved, indent(p.Broken), repair)
}

func indent(text string) string {
	var lines strings.Builder
	for line := range strings.SplitSeq(strings.TrimSpace(text), "\n") {
		lines.WriteString(strings.TrimRight("    "+line, " ") + "\n")
	}
	return lines.String()
}
