package read

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/base/source"
	"github.com/tablec/tablec/compiler/internal/read/importer/grid"
)

// outline follows the headings and prose of a page, to tell each grid what stands around it.
type outline struct {
	*reader
	levels    []int
	headings  []string
	anchor    string         // of the last heading
	repeats   map[string]int // of each anchor
	caption   string
	shown     string     // a Pandoc caption
	captioned int        // how many passages there were after the caption
	untitled  *grid.Grid // the one above a Pandoc caption, which it is for unless a table comes next
	lead      []string   // the paragraphs since the last heading or table
	withDice  [3]string  // the last paragraph with dice in it under this heading, and under each of the two before
	last      *grid.Grid // if nothing but its notes has come since

	lists          []*openList
	marker, indent string // what starts the next paragraph in Markdown, and those after it
}

const (
	longestCaption = 80
	leadParagraphs = 3
)

var (
	captionLabel = grid.Pattern(`(?i)^table(?: [\dA-Z][\d.-]*)? ?[-–—:.] *`)
	footnoteLead = grid.Pattern(`^(?:[*†‡§¹²³⁴⁵⁶⁷⁸⁹ᵃᵇᶜᵈ]|(?i:notes?:))`)
	blockAnchor  = grid.Pattern(`^\^[\pL\d_-]+$`)
)

// namesDie reports whether text has a word that starts like d6, W20 or k%. Every paragraph is asked, so this uses no regular expression.
func namesDie(text string) bool {
	for at := range len(text) {
		if c := text[at]; c == '%' || '0' <= c && c <= '9' {
			letter, size := utf8.DecodeLastRuneInString(text[:at])
			before, _ := utf8.DecodeLastRuneInString(text[:at-size])
			if strings.ContainsRune("dwktкд", unicode.ToLower(letter)) && !unicode.IsLetter(before) {
				return true
			}
		}
	}
	return false
}

func (r *reader) newOutline() *outline { return &outline{reader: r, repeats: map[string]int{}} }

// pass keeps a heading or a block of text, if the page is read for its prose too.
func (o *outline) pass(passage grid.Passage) {
	if !o.Prose || !o.budget.Spend(1, len(passage.Markdown), passage.At) {
		return
	}
	if passage.Level == 0 && passage.Grids == nil {
		passage.Markdown = o.marker + strings.ReplaceAll(passage.Markdown, "\n", "\n"+o.indent)
		for _, list := range o.lists {
			passage.Grids = append(passage.Grids, list.grid)
		}
	}
	o.Passages, o.marker = append(o.Passages, passage), o.indent
}

func (o *outline) heading(level int, text string, at diag.Origin) {
	if text == "" || len(text) > grid.LongestParsed { // pages of prose, which a rule below them makes a heading
		return
	}
	o.settleCaption()
	o.pass(grid.Passage{Text: grid.FromPlain(text), At: at, Level: level})
	open, _ := slices.BinarySearch(o.levels, level)
	o.levels = append(o.levels[:open], level)
	o.headings = append(o.headings[:open:open], captionLabel().ReplaceAllString(text, "")) // earlier grids keep theirs
	o.caption, o.shown, o.lead, o.last, o.withDice = "", "", nil, nil, [3]string{"", o.withDice[0], o.withDice[1]}
	o.anchor = headingTarget(text)
	o.repeats[o.anchor]++
	if o.repeats[o.anchor] > 1 {
		o.anchor += strconv.Itoa(o.repeats[o.anchor] - 1)
	}
}

// headingTarget keeps only what a heading and every site's anchor for it have in common.
func headingTarget(text string) string {
	return "#" + strings.Map(func(r rune) rune {
		if ident.IsWordRune(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

// keepsText reports whether the next paragraph may be printed, and not only searched for a title or dice.
func (o *outline) keepsText() bool {
	return o.Prose || o.last != nil || slices.ContainsFunc(o.lists, func(list *openList) bool { return list.grid != nil })
}

// paragraph takes prose, which is bold if all of it is.
func (o *outline) paragraph(text grid.Text, bold bool, at diag.Origin) {
	plain := text.Plain
	switch {
	case plain == "":
		return
	case o.last != nil && blockAnchor().MatchString(plain):
		o.last.Anchors = append(o.last.Anchors, obsidianTarget(source.Stem(o.file.Name), plain[1:]))
		return
	case o.last != nil && footnoteLead().MatchString(plain) && ident.Of(plain) != "":
		o.last.Notes = append(o.last.Notes, text)
		return
	}
	o.settleCaption()
	o.addToLists(text)
	o.pass(grid.Passage{Text: grid.Text{Markdown: strings.ReplaceAll(text.Markdown, "\n", "<br>"), Plain: plain}, At: at})
	switch short := len(plain) <= longestCaption; {
	case short && strings.HasPrefix(plain, ": "):
		o.shown, o.captioned = plain[2:], len(o.Passages)
		if o.last != nil && o.last.Shown == "" {
			o.untitled = o.last
		}
	case short && (bold && !strings.HasSuffix(plain, ".") || captionLabel().MatchString(plain)):
		o.caption, o.shown, o.captioned = strings.TrimRight(captionLabel().ReplaceAllString(plain, ""), ": "), "", len(o.Passages)
	default:
		if len(o.lead) == leadParagraphs {
			o.caption, o.shown, o.lead = "", "", o.lead[1:]
		}
		o.lead = append(o.lead, plain)
		if namesDie(plain) {
			o.withDice[0] = plain
		}
	}
	o.last = nil
}

func (o *outline) settleCaption() {
	if o.untitled != nil {
		o.takeCaption(o.untitled)
	}
}

func (o *outline) takeCaption(g *grid.Grid) {
	if g.Caption == "" && o.caption+o.shown != "" {
		g.Caption, g.Shown = o.caption, o.shown
		if o.captioned == len(o.Passages) {
			o.Passages = o.Passages[:max(o.captioned-1, 0)]
		}
	}
	o.caption, o.shown, o.untitled = "", "", nil
}

// add gives a grid its setting.
func (o *outline) add(g *grid.Grid) {
	g.Headings, g.Fallback, g.Lead, g.Earlier = o.headings, o.Title, strings.Join(o.lead, "\n"), o.withDice[2]+"\n"+o.withDice[1]
	o.Grids = append(o.Grids, g)
}

func (o *outline) table(g *grid.Grid, at diag.Origin) {
	o.takeCaption(g)
	o.add(g)
	o.pass(grid.Passage{At: at, Grids: []*grid.Grid{g}})
	g.Anchors, o.lead, o.last = []string{o.file.Name + o.anchor}, nil, g
}
