package export_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/base/diag"
)

// wantWarnings checks that there is one export-loss warning for each phrase, in any order, and no other finding.
func wantWarnings(t *testing.T, diags *diag.List, phrases ...string) {
	t.Helper()
	for _, d := range diags.Sorted() {
		at := slices.IndexFunc(phrases, func(phrase string) bool { return strings.Contains(d.Message, phrase) })
		if at < 0 || d.Severity != diag.Warning || d.Code != diag.ExportLoss {
			t.Errorf("unexpected %s: %s [%s]", d.Severity, d.Message, d.Code)
			continue
		}
		if _, line, _ := diag.SpanOf(d.At).Position(); line == 0 {
			t.Errorf("no place for: %s", d.Message)
		}
		phrases = slices.Delete(slices.Clone(phrases), at, at+1)
	}
	for _, phrase := range phrases {
		t.Errorf("no warning says %q", phrase)
	}
}

func wantText(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}
