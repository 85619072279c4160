package check_test

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/command/play"
	"github.com/tablec/tablec/compiler/internal/command/report"
	"github.com/tablec/tablec/compiler/internal/dev/booktest"
	"github.com/tablec/tablec/compiler/internal/dev/corpus"
	"github.com/tablec/tablec/compiler/internal/emit/formats"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/check"
)

// FuzzRulebook holds that any text gives either findings that have places, or a book that every later stage can take.
func FuzzRulebook(f *testing.F) {
	archives, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range archives {
		archive, _ := txtar.ParseFile(path)
		for _, file := range archive.Files {
			f.Add(expectation.ReplaceAllString(strings.ReplaceAll(string(file.Data), "\n", "\n#\n"), "\n"))
		}
	}
	examples, _ := filepath.Glob("../../../../tables/*/*.toml")
	for _, path := range append(examples, "../../../../docs/examples/house-rules.toml") {
		text, _ := os.ReadFile(path)
		f.Add(string(text))
	}
	f.Fuzz(func(t *testing.T, text string) {
		book, diags := booktest.Try(text)
		for _, finding := range report.New(diags).Findings {
			if finding.Line < 1 || finding.Hint == "" {
				t.Errorf("no place or no hint: %+v", finding)
			}
		}
		report.New(diags).Text(true)
		if book == nil {
			return
		}
		options, _ := formats.NewOptions([]string{"go", "md", "html", "json", "foundry", "roll20", "csv"}, "", "")
		formats.Book(book, options, diags)
		for _, entry := range book.Entries {
			ask(book, entry.Head().ID)
		}
	})
}

// FuzzQuery holds that whatever passes the checker can be rolled and weighed, or fails with a fault.
func FuzzQuery(f *testing.F) {
	book := booktest.Compile(f, corpus.Rulebook())
	for _, procedure := range book.Procedures {
		for _, step := range procedure.Steps {
			f.Add(step.Source)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		rollErr, oddsErr := ask(book, text)
		if rollErr != nil && oddsErr == nil && rollErr.(*model.Fault).Code != diag.Limit {
			t.Errorf("a roll fails with %v, and the odds do not", rollErr)
		}
	})
}

func ask(book *model.Book, text string) (rollErr, oddsErr error) {
	var diags diag.List
	query := check.Ask(book, text, &diags)
	report.New(&diags).Text(false)
	if query == nil {
		return nil, nil
	}
	roll, rollErr := play.Run(query, play.Random(rand.New(rand.NewPCG(1, 0))), true)
	if rollErr == nil {
		roll.AppendJSON(nil)
	}
	odds, oddsErr := play.Weigh(query, true)
	if oddsErr == nil && len(odds.Outcomes) < 1000 {
		odds.Text()
		odds.JSON()
	}
	return rollErr, oddsErr
}
