package layout

import (
	"slices"
	"testing"

	"github.com/tablec/tablec/compiler/internal/base/language"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/fonts"
)

func TestQuotesFollowTheLanguage(t *testing.T) {
	for code, want := range map[string][]fonts.Quotes{
		"en": {fonts.Opening, fonts.Closing, fonts.Closing, fonts.Straight},
		"de": {fonts.Low, fonts.Opening, fonts.Closing, fonts.Straight},
		"pl": {fonts.Low, fonts.Closing, fonts.Closing, fonts.Straight},
		"ru": {fonts.LeftAngle, fonts.RightAngle, fonts.Closing, fonts.Straight},
	} {
		l, _ := language.Named(code)
		got := quotesOf(doc.Plain(`"Halt!" und geht's 6" weit`), quotePairOf(l))
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", code, got, want)
		}
	}
}
