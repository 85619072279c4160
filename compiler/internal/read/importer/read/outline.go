package read

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/base/source"
	"github.com/tablec/tablec/compiler/internal/read/importer/grid"
)

// outline follows the headings and prose of a page, to tell each grid what stands around it.
type outline struct {
	*reader
	name     string
	levels   []int
	headings []string
	anchor   string         // of the last heading
	repeats  map[string]int // of each anchor
	caption  string
	lead     []string   // the paragraphs since the last heading or table
	last     *grid.Grid // if nothing but its notes has come since
}

const (
	longestCaption = 80
	leadParagraphs = 3
)

var (
	captionLabel = grid.Pattern(`(?i)^table(?: [\dA-Z][\d.-]*)? ?[-–—:.] *`)
	footnoteLead = grid.Pattern(`^(?:[*†‡§¹²³⁴⁵⁶⁷⁸⁹]|(?i:notes?:))`)
	blockAnchor  = grid.Pattern(`^\^[\pL\d_-]+$`)
)

func (r *reader) newOutline() *outline {
	return &outline{reader: r, name: source.Stem(r.file.Name), repeats: map[string]int{}}
}

func (o *outline) heading(level int, text string) {
	if text == "" || len(text) > grid.LongestParsed { // pages of prose, which a rule below them makes a heading
		return
	}
	open, _ := slices.BinarySearch(o.levels, level)
	o.levels = append(o.levels[:open], level)
	o.headings = append(o.headings[:open:open], captionLabel().ReplaceAllString(text, "")) // earlier grids keep theirs
	o.caption, o.lead, o.last = "", nil, nil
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

// paragraph takes prose, which is bold if all of it is.
func (o *outline) paragraph(text grid.Text, bold bool) {
	plain := text.Plain
	short := len(plain) <= longestCaption
	switch {
	case plain == "":
	case o.last != nil && blockAnchor().MatchString(plain):
		o.last.Anchors = append(o.last.Anchors, obsidianTarget(source.Stem(o.file.Name), plain[1:]))
	case o.last != nil && footnoteLead().MatchString(plain):
		o.last.Notes = append(o.last.Notes, text)
	case short && (bold && !strings.HasSuffix(plain, ".") || captionLabel().MatchString(plain)):
		o.caption, o.last = strings.TrimSuffix(captionLabel().ReplaceAllString(plain, ""), ":"), nil
	default:
		if len(o.lead) == leadParagraphs {
			o.caption, o.lead = "", o.lead[1:]
		}
		o.lead, o.last = append(o.lead, plain), nil
	}
}

// table takes a grid, and gives it its setting.
func (o *outline) table(g *grid.Grid) {
	if g.Caption == "" {
		g.Caption = o.caption
	}
	g.Headings, g.Fallback, g.Lead = o.headings, o.name, strings.Join(o.lead, "\n")
	g.Anchors = []string{o.file.Name + o.anchor}
	o.grids = append(o.grids, g)
	o.caption, o.lead, o.last = "", nil, g
}
