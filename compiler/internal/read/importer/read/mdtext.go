package read

import (
	"net/url"
	"path"
	"strings"

	"golang.org/x/net/html"

	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/read/check"
	"github.com/tablec/tablec/compiler/internal/read/importer/grid"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
)

// ownLink is how tablec's own sheets write a {…} reference: as a link with the braces for its title.
const ownLink = `\[((?:[^\[\]\\]|\\.)*)\]\((#[^\s()]*) "(\{[^"]+\})"\)`

var (
	// respelled is all that a rulebook writes in another way than a Markdown page does.
	respelled = grid.Pattern("(?i)`dice[+-]?(?:-mod)?: *[^`]+`|dice: *\\[\\[[^\\]]+\\]\\]|`[^`]*`|\\\\[[:punct:]]" +
		`| *<br */?> *|<sup>[^<]*</sup>|</?(?:` + pageTags + `)(?: [^<>]*=[^<>]*| hidden)? ?/?>|<!--.*?-->|%%.*?%%|\{:[^{}]*\}|\\(?:index|label)\{[^{}]*\}` +
		`|!?\[\[[^\[\]]+\]\]|\[[^\[\]^]+\]\[[^\[\]^]*\] ?|` + ownLink)
	ownLinkParts = grid.Pattern(ownLink)
	// obsidianRoll is a count, a note and a block in a wiki link or in a Markdown link, and a column.
	obsidianRoll = grid.Pattern(`^([\dd+-]*?)d? *(?:\[\[([^\]#^|]*)#?\^([^\]|]+)[^\]]*\]\]|\[[^\]]*\]\(([^)#^]*)#?(?:\^|%5E)([^)]+)\))(?:\|([^|]+))?`)
)

const pageTags = `b|strong|i|em|s|del|u|span|small|big|center|nobr|a|div|p|font|img|sub|sup|ul|ol|li|mark|abbr|code|kbd|wbr|hr`

// markdownText converts a cell of a Markdown page.
func markdownText(markdown string) grid.Text {
	if !strings.ContainsAny(markdown, grid.Markup+"%{") {
		return grid.FromPlain(markdown)
	}
	var text grid.Builder
	var hidden hider
	var matches [][]int
	if strings.ContainsAny(markdown, "`\\<%{") || strings.Contains(markdown, "[[") || strings.Contains(markdown, "][") { // the pattern is slow, and most text has only emphasis and links
		matches = respelled().FindAllStringIndex(markdown, grid.LongestParsed)
	}
	at := 0
	for _, match := range matches {
		piece := markdown[match[0]:match[1]]
		if hidden.tag == "" {
			text.Markdown(withLessThan(markdown[at:match[0]]))
		}
		var token html.Token
		if piece[0] == '<' {
			tokens := html.NewTokenizer(strings.NewReader(piece))
			tokens.Next()
			token = tokens.Token()
		}
		if !hidden.skips(token, true) {
			respell(&text, piece, token, markdown)
		}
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

func respell(text *grid.Builder, piece string, token html.Token, cell string) {
	switch bare := strings.ToLower(strings.Trim(piece, "` ")); {
	case strings.HasPrefix(bare, "dice") && strings.Contains(bare, ":"):
		diceRoller(text, piece)
	case strings.HasSuffix(piece, "]]"):
		inner := strings.ReplaceAll(strings.Trim(piece, "![]"), `\|`, "|")
		note, _, _ := strings.Cut(inner, "#^")
		if bar := strings.LastIndex(inner, "|"); bar >= 0 {
			text.Plain(inner[bar+1:])
		} else {
			text.Plain(strings.TrimPrefix(strings.ReplaceAll(path.Base(note), "#", " > "), " > "))
		}
	case piece[0] == '[' && strings.HasSuffix(piece, `")`):
		ownReference(text, ownLinkParts().FindStringSubmatch(piece))
	case piece[0] == '[': // a link by reference
		text.Markdown(piece[1:strings.Index(piece, "]")] + piece[strings.LastIndex(piece, "]")+1:])
	case piece == `\|`, piece == `\{`, piece == `\}`:
		text.Markdown(piece[1:])
	case piece[0] == '`', piece[0] == '\\' && len(piece) == 2:
		text.Markdown(strings.ReplaceAll(piece, `\|`, "|"))
	case strings.HasPrefix(bare, "<br"), breaksLine(token.Data) && token.Type == html.StartTagToken:
		text.Markdown("\n")
	case strings.HasPrefix(bare, "<sup>") && strings.HasSuffix(bare, "</sup>"):
		text.Markdown(raised(piece[len("<sup>") : len(piece)-len("</sup>")]))
	case token.Data == "img":
		text.Plain(attribute(token, "alt"))
	case styleMark(token.Data) == "" || token.Type == html.CommentToken:
	case strings.Contains(strings.ToLower(cell[max(len(cell)-longestStyled, 0):]), "</"+token.Data+">"):
		text.Markdown(styleMark(token.Data))
	default:
		text.Markdown(piece)
	}
}

// longestStyled bounds the search for a closing tag, so that a cell of many tags takes linear time.
const longestStyled = 2000

func ownReference(text *grid.Builder, match []string) {
	label, anchor, braces := match[1], match[2], strings.ReplaceAll(match[3], `\|`, "|")
	parts, faults := syntax.ParseText(braces)
	if faults != nil {
		text.Markdown(label)
		return
	}
	if parts[0].Chance != (syntax.Extent{}) {
		text.Roll(braces[1 : len(braces)-1])
		return
	}
	count, subject := braces[parts[0].Count.From:parts[0].Count.To], braces[parts[0].Subject.From:parts[0].Subject.To]
	if _, err := syntax.ParseExpr(subject); err == nil && count == "" && !isName().MatchString(subject) || ident.IsDice(strings.ToLower(subject)) {
		text.Roll(subject)
		return
	}
	text.Link(grid.Link{Target: headingTarget(anchor), ID: subject, Count: count, Words: braces[parts[0].Words.From:parts[0].Words.To], Distinct: parts[0].Distinct, Certain: true}, label)
}

var isName = grid.Pattern(`^[\pL\pM\d_]+$`)

// diceRoller converts Obsidian's `dice: 2d6` and `dice: [[Note^id]]`.
func diceRoller(text *grid.Builder, piece string) {
	_, formula, _ := strings.Cut(strings.ReplaceAll(strings.Trim(piece, "`"), `\|`, "|"), ":")
	formula = strings.TrimSpace(formula)
	switch roll := obsidianRoll().FindStringSubmatch(formula); {
	case roll != nil && (roll[1] == "" || check.Totals(roll[1]) != nil):
		note, _ := url.PathUnescape(roll[4])
		text.Link(grid.Link{Target: obsidianTarget(roll[2]+note, roll[3]+roll[5]), Count: roll[1], Column: roll[6], Certain: true}, formula)
	case check.Totals(obsidianDice(formula)) != nil:
		text.Roll(obsidianDice(formula))
	default:
		text.Markdown(strings.ReplaceAll(piece, `\|`, "|"))
	}
}

// obsidianTarget names a block of a note, which Obsidian finds in any folder and in any case.
func obsidianTarget(note, block string) string {
	note = strings.TrimSuffix(note[strings.LastIndex(note, "/")+1:], ".md")
	return strings.ToLower(strings.TrimSpace(note) + "^" + strings.TrimSpace(block))
}

// raised writes the digits or the letter of a superscript as such, so that 20 with footnote 1 does not become 201.
func raised(text string) string {
	if at := strings.Index("abcd", text); at >= 0 && len(text) == 1 { // e is an ordinal in French
		return string([]rune("ᵃᵇᶜᵈ")[at])
	}
	for n, digit := range []rune("⁰¹²³⁴⁵⁶⁷⁸⁹") {
		text = strings.ReplaceAll(text, string(rune('0'+n)), string(digit))
	}
	return text
}

// styleMark returns the Markdown for an HTML tag, or "" if it has none.
func styleMark(tag string) string {
	return map[string]string{"b": "**", "strong": "**", "i": "*", "em": "*", "s": "~~", "del": "~~"}[tag]
}
