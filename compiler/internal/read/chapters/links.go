package chapters

import (
	"net/url"
	"path"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/base/source"
	"github.com/tablec/tablec/compiler/internal/read/importer/grid"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

var (
	localLink = grid.Pattern(`(!?)\[((?:[^\[\]\\]|\\.)*)\]\(([^():#\s]*)(#[^()\s]*)?(?: "[^"]*")?\)`)
	onlyLink  = grid.Pattern(`^[*_]*\[[^\[\]]*\]\(#[^()]*\)[*_]*$`)
	// siteMarkup is kramdown's attributes and Liquid's tags, with their braces doubled as a rulebook has them.
	siteMarkup = grid.Pattern(`\{\{[:%][^{}]*\}\} ?`)
	// onlyForSite is a paragraph that opens or closes a box, breaks a LaTeX page, or says to click.
	onlyForSite = grid.Pattern(`^(?:(?::::+|§§§)[ \w.{}-]*|(?:\\[a-z]+\*? ?)+|\*\*(?i:click|tap|expand)\b[^.*]{0,30}\*\*|)$`)
	listMarker  = grid.Pattern(`^ *(?:-|\d+\.) `)
)

// withoutNavigation leaves out a page's own list of contents and its links back to the top, since a book has contents of its own.
func withoutNavigation(passages []grid.Passage) (kept []grid.Passage) {
	inContents := false
	for _, p := range passages {
		p.Markdown = siteMarkup().ReplaceAllString(p.Markdown, "")
		if p.Level == 0 && p.Plain != "" && onlyForSite().MatchString(p.Markdown) {
			continue
		}
		item := listMarker().ReplaceAllString(p.Markdown, "")
		isEntry := item != p.Markdown && (strings.TrimSpace(item) == "TOC" || onlyLink().MatchString(item))
		if n := len(kept) - 1; isEntry && !inContents && n >= 0 && isContentsTitle(kept[n]) {
			kept = kept[:n]
		}
		if p.Level > 0 || !isEntry && !onlyLink().MatchString(item) {
			kept = append(kept, p)
		}
		inContents = isEntry
	}
	return kept
}

func isContentsTitle(p grid.Passage) bool {
	return p.Level != 1 && p.Plain != "" && strings.Count(p.Plain, " ") < 3 && !strings.HasSuffix(p.Plain, ".") && !listMarker().MatchString(p.Markdown)
}

// anchors knows the item that each page and each heading has become.
type anchors struct {
	ids     map[string]string
	waiting []string // the headings that the next item stands for
}

// anchorOf keeps only what a heading and every site's anchor for it have in common.
func anchorOf(file, heading string) string {
	return strings.ToLower(source.Stem(file)) + "#" + strings.Map(func(r rune) rune {
		if ident.IsWordRune(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, heading)
}

func fileOf(at diag.Origin) string {
	if file := diag.SpanOf(at).File; file != nil {
		return file.Name
	}
	return ""
}

func (a *anchors) await(heading grid.Passage) { a.waiting = append(a.waiting, heading.Plain) }

func (a *anchors) settle(id string, at diag.Origin) {
	for _, heading := range append(a.waiting, "") {
		if anchor := anchorOf(fileOf(at), heading); a.ids[anchor] == "" {
			a.ids[anchor] = id
		}
	}
	a.waiting = nil
}

// relink points the links between headings and pages at items. One that leads out of the book is left as its words.
func (a *anchors) relink(markdown string, at diag.Origin) string {
	return localLink().ReplaceAllStringFunc(markdown, func(link string) string {
		m := localLink().FindStringSubmatch(link)
		file, _ := url.PathUnescape(m[3])
		heading, _ := url.PathUnescape(m[4])
		if file == "" {
			file = fileOf(at)
		}
		switch id := a.ids[anchorOf(path.Base(file), heading)]; {
		case m[1] != "":
			return link
		case id != "":
			return "[" + m[2] + "](#" + id + ")"
		}
		return m[2]
	})
}

// MovePictures respells the path of each picture in an imported rulebook, so that it is found from the folder that the rulebook is saved in.
func MovePictures(root *tree.Node, folder string) {
	eachText(root, func(text *tree.Node) {
		if !strings.Contains(text.Text, "![") {
			return
		}
		to, _ := filepath.Abs(folder)
		from, _ := filepath.Abs(filepath.Dir(fileOf(text)))
		way, err := filepath.Rel(to, from)
		text.Text = localLink().ReplaceAllStringFunc(text.Text, func(link string) string {
			m := localLink().FindStringSubmatch(link)
			if m[1] == "" || err != nil || path.IsAbs(m[3]) {
				return link
			}
			return "![" + m[2] + "](" + path.Join((&url.URL{Path: filepath.ToSlash(way)}).EscapedPath(), m[3]) + ")"
		})
	})
}
