package read

import (
	"cmp"
	"strings"

	"golang.org/x/net/html"

	"github.com/tablec/tablec/compiler/internal/read/check"
	"github.com/tablec/tablec/compiler/internal/read/importer/grid"
)

var (
	// enricher is an inline roll with its command, or a link to a document or a rule, and then its label.
	enricher    = grid.Pattern(`(?:\[\[(?:/(\w+) *)?((?:[^\[\]#]|\[[^\[\]]*\])*)(?:#[^\[\]]*)?\]\]|[@&](\w+)\[([^\[\]]+)\])(?:\{([^{}]*)\})?`)
	rollCommand = grid.Pattern(`^(?:|r|roll|gmr|gmroll|br|broll|blindroll|pr|publicroll|sr|selfroll)$`)
	option      = grid.Pattern(` (?:average|extended|long|inline|(?:apply|average|format|extended|inline|caption|cite|classes|activity)=\S+)\b|\b\w+=|"`)
	simpleDice  = grid.Pattern(`\b\d*d\d+(?: ?[+-] ?\d+\b)?`)
	documentID  = grid.Pattern(`^\w{16}$`)
)

// foundryHTML converts a Foundry text, whose words are written by the given function.
func foundryHTML(markup string, words func(*grid.Builder, string)) grid.Text {
	text := htmlText{words: words}
	if !strings.ContainsAny(markup, "<&") {
		text.text(markup)
		return text.finish()
	}
	var hidden hider
	for tokens := html.NewTokenizer(strings.NewReader(markup)); tokens.Next() != html.ErrorToken; {
		if token := tokens.Token(); !hidden.skips(token, true) {
			text.token(token)
		}
	}
	return text.finish()
}

// enrich writes words with their inline rolls and links as references.
func enrich(text *grid.Builder, words string) {
	eachEnricher(text, words, func(command, argument, target, label string) {
		switch dice, shows := foundryDice(argument), shownFor(command, argument, target, label); {
		case target != "" && command != "Reference":
			id, _, _ := strings.Cut(target, " ")
			link := grid.Link{Target: lastID(id), Certain: strings.Contains(command+target, "RollTable")}
			link.Nameless = label == "" && documentID().MatchString(link.Target)
			text.Link(link, shows)
		case target == "" && rollCommand().MatchString(command) && strings.Contains(dice, "d") && check.Totals(dice) != nil:
			text.Roll(dice)
			if label != "" && label != argument {
				text.Plain(" (" + label + ")")
			}
		case (command == "damage" || command == "heal" || command == "healing") && simpleDice().MatchString(shows):
			at := simpleDice().FindStringIndex(shows)
			text.Plain(shows[:at[0]])
			text.Roll(foundryDice(shows[at[0]:at[1]]))
			text.Plain(shows[at[1]:])
		default:
			text.Plain(shows)
		}
	})
}

// shownFor returns about what Foundry shows for an enricher.
func shownFor(command, argument, target, label string) string {
	words := grid.Squeeze(option().ReplaceAllString(flavor().ReplaceAllString(argument, "$1")+lastID(target), ""))
	if command == "check" || command == "save" {
		words += " " + command
	}
	return cmp.Or(label, words, command)
}

// shownOnly writes words as Foundry shows them, for text that is never rolled.
func shownOnly(text *grid.Builder, words string) {
	eachEnricher(text, words, func(command, argument, target, label string) { text.Plain(shownFor(command, argument, target, label)) })
}

func eachEnricher(text *grid.Builder, words string, write func(command, argument, target, label string)) {
	at := 0
	for _, match := range enricher().FindAllStringSubmatchIndex(words, grid.LongestParsed) {
		group := func(n int) string { return strings.TrimSpace(words[max(match[2*n], 0):max(match[2*n+1], 0)]) }
		text.Plain(words[at:match[0]])
		write(group(1)+group(3), group(2), group(4), group(5))
		at = match[1]
	}
	text.Plain(words[at:])
}
