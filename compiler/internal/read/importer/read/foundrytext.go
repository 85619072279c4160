package read

import (
	"cmp"
	"strings"

	"golang.org/x/net/html"

	"github.com/tablec/tablec/compiler/internal/read/importer/grid"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
)

var (
	// enricher is an inline roll, or a link to a document, and then its label.
	enricher    = grid.Pattern(`(?:\[\[(?:/(?:r|roll|gmr|gmroll|br|blindroll|pr|publicroll) +)?([^\[\]#]+)(?:#[^\[\]]*)?\]\]|@(\w+)\[([^\[\]]+)\])(?:\{([^{}]*)\})?`)
	digitsRolls = grid.Pattern(`^\(?1?d6 ?\* ?(10|100)\)? ?\+ ?(\(?1?d6 ?\* ?10\)? ?\+ ?)?1?d6$`)
)

// foundryHTML converts a Foundry text, whose words are written by the given function.
func foundryHTML(markup string, words func(*grid.Builder, string)) grid.Text {
	text := htmlText{words: words}
	if !strings.ContainsAny(markup, "<&") {
		text.text(markup)
		return text.finish()
	}
	for tokens := html.NewTokenizer(strings.NewReader(markup)); tokens.Next() != html.ErrorToken; {
		text.token(tokens.Token())
	}
	return text.finish()
}

// enrich writes words with their inline rolls and links as references.
func enrich(text *grid.Builder, words string) {
	eachEnricher(text, words, func(typed, dice, kind, target, label string) {
		switch {
		case target != "":
			link := grid.Link{Target: lastID(target), Certain: strings.Contains(kind+target, "RollTable")}
			text.Link(link, cmp.Or(label, typed))
		case !syntax.IsDice(ownDice(dice)):
			text.Plain(typed)
		default:
			text.Roll(ownDice(dice))
			if label != "" && label != dice {
				text.Plain(" (" + label + ")")
			}
		}
	})
}

// shownOnly writes words as Foundry shows them, for text that is never rolled.
func shownOnly(text *grid.Builder, words string) {
	eachEnricher(text, words, func(typed, dice, _, _, label string) { text.Plain(cmp.Or(label, dice, typed)) })
}

func eachEnricher(text *grid.Builder, words string, write func(typed, dice, kind, target, label string)) {
	at := 0
	for _, match := range enricher().FindAllStringSubmatchIndex(words, grid.LongestParsed) {
		group := func(n int) string { return strings.TrimSpace(words[max(match[2*n], 0):max(match[2*n+1], 0)]) }
		text.Plain(words[at:match[0]])
		write(group(0), group(1), group(2), group(3), group(4))
		at = match[1]
	}
	text.Plain(words[at:])
}

var (
	explodes = grid.Pattern(`(d\d+)x\b`)
	flavor   = grid.Pattern(`([\d)]) ?\[[\pL ]+\]`)
	keptOf   = grid.Pattern(`\{([^{},]+), ?([^{},]+)\}k([hl])1?\b`)
)

// ownDice respells a Foundry formula in which tablec's dice differ.
func ownDice(formula string) string {
	switch digits := digitsRolls().FindStringSubmatch(formula); {
	case digits != nil && digits[1] == "10" && digits[2] == "":
		return "d66"
	case digits != nil && digits[1] == "100" && digits[2] != "":
		return "d666"
	}
	formula = keptOf().ReplaceAllStringFunc(flavor().ReplaceAllString(formula, "$1"), func(pool string) string {
		m := keptOf().FindStringSubmatch(pool)
		return map[string]string{"h": "max", "l": "min"}[m[3]] + "(" + m[1] + ", " + m[2] + ")"
	})
	return explodes().ReplaceAllString(formula, "$1!")
}
