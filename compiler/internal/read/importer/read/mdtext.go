package read

import (
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/read/importer/grid"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
)

// ownLink is how tablec's own sheets write a {…} reference: as a link with the braces for its title.
const ownLink = `\[((?:[^\[\]\\]|\\.)*)\]\((#[^\s()]*) "(\{[^{}"]+\})"\)`

var (
	// respelled is all that a rulebook writes in another way than a Markdown page does.
	respelled = grid.Pattern("(?i)`dice[+-]?(?:-mod)?: *[^`]+`|dice: *\\[\\[[^\\]]+\\]\\]|`[^`]*`|\\\\[[:punct:]]" +
		`| *<br */?> *|<sup>[^<]*</sup>|</?(?:b|strong|i|em|s|del|u|span|small|center|nobr|a)(?: [^<>]*=[^<>]*)?>|<!--.*?-->|` + ownLink)
	ownLinkParts = grid.Pattern(ownLink)
	obsidianRoll = grid.Pattern(`^([\dd+]*) *\[\[([^\]#^|]*)#?\^([^\]|]+)\]\]$`)
)

// markdownText converts a cell of a Markdown page.
func markdownText(markdown string) grid.Text {
	if !strings.ContainsAny(markdown, grid.Markup) {
		return grid.FromPlain(markdown)
	}
	var text grid.Builder
	at := 0
	for _, match := range respelled().FindAllStringIndex(markdown, grid.LongestParsed) {
		text.Markdown(withLessThan(markdown[at:match[0]]))
		respell(&text, markdown[match[0]:match[1]], markdown)
		at = match[1]
	}
	text.Markdown(withLessThan(markdown[at:]))
	return text.Text()
}

// withLessThan spells < as itself, which in a rulebook starts no HTML, unless it could start a link.
func withLessThan(markdown string) string {
	if strings.ContainsAny(markdown, `:@`) {
		return markdown
	}
	return strings.ReplaceAll(markdown, "&lt;", "<")
}

func respell(text *grid.Builder, piece, cell string) {
	switch bare := strings.ToLower(strings.Trim(piece, "` ")); {
	case strings.HasPrefix(bare, "dice") && strings.Contains(bare, ":"):
		obsidianDice(text, piece)
	case piece[0] == '[':
		ownReference(text, ownLinkParts().FindStringSubmatch(piece))
	case piece == `\|`, piece == `\{`, piece == `\}`:
		text.Markdown(piece[1:])
	case piece[0] == '`', piece[0] == '\\':
		text.Markdown(strings.ReplaceAll(piece, `\|`, "|"))
	case strings.HasPrefix(bare, "<br"):
		text.Markdown("\n")
	case strings.HasPrefix(bare, "<sup>"):
		text.Markdown(raised(piece[len("<sup>") : len(piece)-len("</sup>")]))
	case strings.HasPrefix(bare, "<!--"):
	default:
		tag, _, _ := strings.Cut(strings.Trim(bare, "</>"), " ")
		if closed := strings.Contains(strings.ToLower(cell[max(len(cell)-longestStyled, 0):]), "</"+tag+">"); closed {
			text.Markdown(styleMark(tag))
		} else {
			text.Markdown(piece)
		}
	}
}

// longestStyled bounds the search for a closing tag, so that a cell of many tags takes linear time.
const longestStyled = 2000

func ownReference(text *grid.Builder, match []string) {
	label, anchor, braces := match[1], match[2], match[3]
	parts, faults := syntax.ParseText(braces)
	if faults != nil {
		text.Markdown(label)
		return
	}
	count, subject := braces[parts[0].Count.From:parts[0].Count.To], braces[parts[0].Subject.From:parts[0].Subject.To]
	if _, err := syntax.ParseExpr(subject); err == nil && count == "" && !isName().MatchString(subject) || ident.IsDice(strings.ToLower(subject)) {
		text.Roll(subject)
		return
	}
	text.Link(grid.Link{Target: headingTarget(anchor), ID: subject, Count: count, Distinct: parts[0].Distinct, Certain: true}, label)
}

var isName = grid.Pattern(`^[\pL\pM\d_]+$`)

// obsidianDice converts Dice Roller's `dice: 2d6` and `dice: [[Note^id]]`.
func obsidianDice(text *grid.Builder, piece string) {
	_, formula, _ := strings.Cut(strings.Trim(piece, "`"), ":")
	formula = strings.TrimSpace(formula)
	switch roll := obsidianRoll().FindStringSubmatch(formula); {
	case roll != nil && (roll[1] == "" || isCount(roll[1])):
		text.Link(grid.Link{Target: obsidianTarget(roll[2], roll[3]), Count: roll[1], Certain: true}, formula)
	case syntax.IsDice(formula):
		text.Roll(formula)
	default:
		text.Markdown(strings.ReplaceAll(piece, `\|`, "|"))
	}
}

func isCount(text string) bool {
	_, whole := syntax.ParseInt(text)
	return whole || syntax.IsDice(text)
}

// obsidianTarget names a block of a note, which Obsidian finds in any folder and in any case.
func obsidianTarget(note, block string) string {
	note = strings.TrimSuffix(note[strings.LastIndex(note, "/")+1:], ".md")
	return strings.ToLower(strings.TrimSpace(note) + "^" + strings.TrimSpace(block))
}

// raised writes the digits of a superscript as such, so that 20 with footnote 1 does not become 201.
func raised(text string) string {
	digits := []rune("⁰¹²³⁴⁵⁶⁷⁸⁹")
	return strings.Map(func(r rune) rune {
		if '0' <= r && r <= '9' {
			return digits[r-'0']
		}
		return r
	}, text)
}

// styleMark returns the Markdown for an HTML tag, or "" if it has none.
func styleMark(tag string) string {
	switch tag {
	case "b", "strong":
		return "**"
	case "i", "em":
		return "*"
	case "s", "del":
		return "~~"
	}
	return ""
}
