package check_test

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/dev/booktest"
)

// An expected finding is written beside its token, as: #! code «underlined text» words in the message, notes or hint
var expectation = regexp.MustCompile(`#! ([a-z-]+) «(.*?)»([^#]*)`)

// TestFaults checks that each rulebook in testdata gives just the findings written in it.
func TestFaults(t *testing.T) {
	archives, _ := filepath.Glob("testdata/*.txtar")
	if len(archives) == 0 {
		t.Fatal("no test data")
	}
	for _, path := range archives {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range archive.Files {
			t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar")+"/"+file.Name, func(t *testing.T) { checkFaults(t, string(file.Data)) })
		}
	}
}

func checkFaults(t *testing.T, annotated string) {
	var rulebook strings.Builder
	for line := range strings.Lines(annotated) {
		code, _, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "#! ")
		rulebook.WriteString(strings.TrimRight(code, " ") + "\n")
	}
	_, diags := booktest.Try(rulebook.String())
	found := diags.Sorted()
	for i, line := range strings.Split(annotated, "\n") {
		for _, want := range expectation.FindAllStringSubmatch(line, -1) {
			at := slices.IndexFunc(found, func(d *diag.Diagnostic) bool { return matches(d, i+1, want[1], want[2], strings.TrimSpace(want[3])) })
			if at < 0 {
				t.Errorf("line %d: no finding %s", i+1, want[0])
				continue
			}
			found = slices.Delete(found, at, at+1)
		}
	}
	for _, d := range found {
		_, line, _ := diag.SpanOf(d.At).Position()
		t.Errorf("line %d: unexpected %s «%s» %s", line, d.Code, underlined(d), allWords(d))
	}
}

func underlined(d *diag.Diagnostic) string {
	span := diag.SpanOf(d.At)
	first, _, _ := strings.Cut(span.File.Text[span.Start:span.End], "\n")
	return first
}

func allWords(d *diag.Diagnostic) string {
	words := d.Message
	for _, note := range d.Notes {
		words += " | " + note.Message
	}
	return words + " | " + d.Hint
}

func matches(d *diag.Diagnostic, line int, code, token, words string) bool {
	_, at, _ := diag.SpanOf(d.At).Position()
	return at == line && string(d.Code) == code && underlined(d) == token && strings.Contains(allWords(d), words) && d.Hint != ""
}
