package layout_test

import (
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/fonts"
	"github.com/tablec/tablec/compiler/internal/sheet/frame"
)

// textsOf sets a paragraph, and returns its pieces without the page's title and credit.
func textsOf(t *testing.T, text doc.Text) []frame.Text {
	texts := set(t, document(letter, &doc.Block{Intro: []doc.Paragraph{{Text: text}}})).Pages[0].Texts
	return texts[1 : len(texts)-1]
}

func TestQuotesAreCurled(t *testing.T) {
	drawn := map[fonts.Quotes]*strings.Replacer{
		fonts.Opening:  strings.NewReplacer(`'`, "‘", `"`, "“"),
		fonts.Closing:  strings.NewReplacer(`'`, "’", `"`, "”"),
		fonts.Straight: strings.NewReplacer(),
	}
	typed := strings.NewReplacer("‘", `'`, "’", `'`, "“", `"`, "”", `"`)
	for _, want := range []string{
		"The foe’s “Big” axe", "(“‘Run,’ he said”)", "thieves’ cant", "’tis the d6’s turn", "the ’90s",
		`a 10' pole, 5'6" tall`, "“Room 12” is 6\" off", `ditto " mark`, "Épée—“é”",
	} {
		var got strings.Builder
		for _, text := range textsOf(t, doc.Plain(typed.Replace(want))) {
			if text.Text != typed.Replace(text.Text) {
				t.Errorf("%q is not what was typed", text.Text)
			}
			for quotes, replacer := range drawn {
				if text.Font.Face.With(quotes) == text.Font.Face {
					got.WriteString(replacer.Replace(text.Text))
				}
			}
		}
		if strings.ReplaceAll(got.String(), " ", "") != strings.ReplaceAll(want, " ", "") {
			t.Errorf("%s prints as %s", want, &got)
		}
	}
}

func TestCodeKeepsItsSpacesAndQuotes(t *testing.T) {
	texts := textsOf(t, doc.Text{{Text: "a   'b'\n  c", Code: true}})
	if len(texts) != 2 || texts[0].Text != "a   'b'" || texts[1].Text != "  c" {
		t.Fatalf("code prints as %+v", texts)
	}
	if face := texts[0].Font.Face; face != face.With(fonts.Straight) {
		t.Error("the quotes in code are curled")
	}
}

func TestASignNeverHasALineToItself(t *testing.T) {
	for columns := 8; columns <= 16; columns++ {
		b := plainTable("t", "Key"+strings.Repeat("|Leather + shields", columns), "a"+strings.Repeat("|1", columns))
		if got := countOf(set(t, document(letter, b)), "Leather +"); got != columns {
			t.Errorf("%d of %d heads keep their sign beside a word", got, columns)
		}
	}
}

func TestAUnitStaysWithItsNumber(t *testing.T) {
	for lead := range 12 {
		text := doc.Plain(strings.Repeat("i", lead) + strings.Repeat(" falls 10 ft,", 40))
		f := set(t, document(letter, &doc.Block{Intro: []doc.Paragraph{{Text: text}}}))
		for _, line := range f.Pages[0].Texts {
			if strings.HasPrefix(line.Text, "ft") {
				t.Fatalf("a line starts %q", line.Text)
			}
		}
	}
}
