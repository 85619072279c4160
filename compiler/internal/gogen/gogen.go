// Package gogen writes a rulebook as a Go package: a type for each enum, arrays for each table, and a
// function for each procedure that gives what package eval gives, from the same dice.
//
// Expressions become Go source as they are walked. Each value carries its bounds, so a check that
// cannot fail is left out. Support code comes from package gocode, and only the part that is used.
package gogen

import (
	"fmt"
	"go/format"
	"maps"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/diag"
	"github.com/tablec/tablec/compiler/internal/model"
)

// generator is the state of one package's generation.
type generator struct {
	book  *model.Book
	names *names
	dice  diceSet
	texts textSet

	axes       map[*model.Axis]*keyIndex
	columns    map[*model.Column]bounds
	procedures map[*model.Procedure]*procedure
}

// Generate returns the source of the package, by file name. Names that clash in Go are warned of in diags.
// The package name must pass ValidPackage.
func Generate(book *model.Book, pkg string, diags *diag.List) map[string][]byte {
	g := &generator{
		book:       book,
		texts:      textsOf(book),
		axes:       map[*model.Axis]*keyIndex{},
		columns:    map[*model.Column]bounds{},
		procedures: map[*model.Procedure]*procedure{},
	}
	g.names = nameBook(book, &g.texts, diags)
	g.collectDice()

	sources := map[string]string{
		"enums.go":      g.enumSource(),
		"tables.go":     g.tableSource() + g.textSource(),
		"procedures.go": g.procedureSource(),
	}
	sources["support.go"] = g.supportSource(slices.Collect(maps.Values(sources)))

	files := map[string][]byte{"doc.go": render(pkg, packageDoc(book, pkg), "")}
	for name, text := range sources {
		if text != "" {
			files[name] = render(pkg, "", text)
		}
	}
	return files
}

func packageDoc(book *model.Book, pkg string) string {
	return docComment(sentence("Package "+pkg+" holds the tables and procedures of "+book.Title),
		labelled("Source", book.Source), labelled("License", book.License))
}

// render puts a head on a file's declarations, and formats it.
func render(pkg, doc, declarations string) []byte {
	head := struct {
		Doc, Package string
		Imports      []string
	}{doc, pkg, importsOf(declarations)}
	text := execute("file.tmpl", head) + declarations
	formatted, err := format.Source([]byte(text))
	if err != nil {
		panic(fmt.Sprintf("gogen: wrote Go that does not parse: %v", err))
	}
	return formatted
}

// source is Go text in the making. Its layout is left to gofmt.
type source struct{ strings.Builder }

func (s *source) printf(format string, args ...any) { fmt.Fprintf(s, format, args...) }
