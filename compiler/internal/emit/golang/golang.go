// Package golang writes a rulebook as a Go package: a type for each enum, arrays for each table, and a
// function for each procedure that gives what package eval gives, from the same dice.
//
// Expressions become Go source as they are walked. Package bounds says what can fail, and only that
// is checked. Support code comes from package gocode, and only the part that is used.
package golang

import (
	"maps"
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/run/bounds"
	"github.com/tablec/tablec/compiler/internal/run/odds"
)

// generator is the state of one package's generation.
type generator struct {
	book    *model.Book
	options Options
	names   *names
	dice    diceSet
	texts   textSet

	axes         map[*model.Axis]*keyIndex
	odds         *odds.Engine
	analyzer     *bounds.Analyzer
	levels       map[levelUse]*levelArrays
	decks        map[*model.Table]deck
	declarations []string          // of arrays that are made as code asks for them
	bodies       map[string]string // of tables' functions, laid out, by shape
	procedures   map[*model.Procedure]*plan
}

// Options are the choices that a package is generated with.
type Options struct {
	Package string // it must pass ValidPackage
	// EncodeByID makes gob and SQL store an enum value as its id, and makes JSON that of the command line.
	EncodeByID bool
}

// Generate returns the source of the package, by file name. Names that clash in Go are warned of in diags.
func Generate(book *model.Book, options Options, diags *diag.List) map[string][]byte {
	g := &generator{
		options:    options,
		odds:       odds.New(&model.Budget{Left: model.CompileSteps}),
		book:       book,
		texts:      textsOf(book),
		axes:       map[*model.Axis]*keyIndex{},
		analyzer:   bounds.New(),
		bodies:     map[string]string{},
		decks:      map[*model.Table]deck{},
		levels:     map[levelUse]*levelArrays{},
		procedures: map[*model.Procedure]*plan{},
	}
	g.names = nameBook(book, &g.texts, diags)
	g.collectDice()

	files := map[string][]string{
		"enums.go":      gofmtAll(g.enumSources()...),
		"tables.go":     g.tableSources(),
		"procedures.go": gofmtAll(append(g.recordSources(), g.procedureSources()...)...),
		"values.go":     gofmtAll(g.valueSources()...),
		"observed.go":   gofmtAll(g.observedSources()...),
	}
	texts := g.textSources()
	files["tables.go"] = append(files["tables.go"], gofmtAll(append(texts, g.declarations...)...)...)
	files["support.go"] = gofmtAll(g.supportSource(slices.Concat(slices.Collect(maps.Values(files))...)))

	pkg := options.Package
	rendered := map[string][]byte{"doc.go": render(pkg, packageDoc(book, pkg), nil)}
	for name, sources := range files {
		if len(sources) > 0 {
			rendered[name] = render(pkg, "", sources)
		}
	}
	return rendered
}

func packageDoc(book *model.Book, pkg string) string {
	return docComment(sentence("Package "+pkg+" holds the tables and procedures of "+book.Title),
		labelled("Source", book.Source), labelled("License", book.License))
}
