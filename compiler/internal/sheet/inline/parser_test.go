package inline

import (
	"testing"

	"github.com/yuin/goldmark/parser"
)

// Sheets are worded side by side, so a key that is made on first use races with another sheet's parse.
func TestMakingAParserLeavesGoldmarksKeysAlone(t *testing.T) {
	before := parser.ContextKeyMax
	newParser()
	if parser.ContextKeyMax != before {
		t.Errorf("the last context key went from %d to %d", before, parser.ContextKeyMax)
	}
}
