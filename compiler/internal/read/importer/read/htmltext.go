package read

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/tablec/tablec/compiler/internal/read/importer/grid"
)

// htmlText turns inline HTML into Markdown. It holds back space and opening marks until words come,
// since emphasis must touch its words.
type htmlText struct {
	out     grid.Builder
	words   func(*grid.Builder, string) // nil for plain words
	styles  []style
	gap     string // the space or line break that is due
	started bool
	bare    bool // its styles are not wanted, which spares parsing them
	raised  bool
	plainly bool // some words were not bold
}

type style struct {
	tag, open, close string
	written          bool
}

func (t *htmlText) token(token html.Token) {
	switch token.Type {
	case html.TextToken:
		t.text(token.Data)
	case html.StartTagToken, html.SelfClosingTagToken:
		t.start(token)
	case html.EndTagToken:
		t.end(token.Data)
	}
}

func (t *htmlText) start(token html.Token) {
	tag := token.Data
	mark := styleMark(tag)
	switch address := attribute(token, "href"); {
	case breaksLine(tag):
		t.gap = "\n"
	case tag == "td", tag == "th":
		t.text(" ")
	case tag == "sup":
		t.raised = true
	case tag == "img":
		t.text(attribute(token, "alt"))
	case tag == "a" && strings.HasPrefix(address, "http") && !strings.ContainsAny(address, " ()<>\\\n"):
		t.open(style{tag: tag, open: "[", close: "](" + address + ")"})
	case tag == "code":
		t.open(style{tag: tag, open: "`", close: "`"})
	case mark != "":
		t.open(style{tag: tag, open: mark, close: mark})
	}
}

func (t *htmlText) open(s style) {
	if !t.within(s.open) {
		t.styles = append(t.styles, s)
	}
}

func (t *htmlText) within(mark string) bool {
	return slices.ContainsFunc(t.styles, func(s style) bool { return s.open == mark })
}

func (t *htmlText) end(tag string) {
	t.raised = t.raised && tag != "sup"
	if breaksLine(tag) {
		t.gap = "\n"
	}
	if at := slices.IndexFunc(t.styles, func(s style) bool { return s.tag == tag }); at >= 0 {
		t.closeFrom(at)
	}
}

func (t *htmlText) closeFrom(at int) {
	for _, s := range slices.Backward(t.styles[at:]) {
		if s.written {
			t.out.Markdown(s.close)
		}
	}
	t.styles = t.styles[:at]
}

func (t *htmlText) text(text string) {
	words := grid.Squeeze(text)
	if t.gap == "" && strings.IndexFunc(text, grid.IsSpace) == 0 {
		t.gap = " "
	}
	if words == "" {
		return
	}
	if t.started {
		t.out.Plain(t.gap)
	}
	for i, s := range t.styles {
		if !s.written && !t.bare {
			t.out.Markdown(s.open)
			t.styles[i].written = true
		}
	}
	switch {
	case t.raised:
		t.out.Plain(raised(words))
	case t.within("`") && !t.bare:
		t.out.Markdown(words)
	case t.words != nil:
		t.words(&t.out, words)
	default:
		t.out.Plain(words)
	}
	t.started, t.gap, t.plainly = true, "", t.plainly || !t.within("**")
	if strings.TrimRightFunc(text, grid.IsSpace) != text {
		t.gap = " "
	}
}

func (t *htmlText) finish() grid.Text {
	t.closeFrom(0)
	return t.out.Text()
}

func breaksLine(tag string) bool {
	switch tag {
	case "br", "p", "div", "li", "tr", "dt", "dd", "hr", "blockquote", "section", "details", "figure", "nav", "header":
		return true
	}
	return headingLevel(tag) > 0
}

func headingLevel(tag string) int {
	if len(tag) == 2 && tag[0] == 'h' && '1' <= tag[1] && tag[1] <= '6' {
		return int(tag[1] - '0')
	}
	return 0
}

func attribute(token html.Token, name string) string {
	for _, a := range token.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

// hider passes over what a page does not show, such as a script, the key by which a column is sorted, or a heading's ¶.
type hider struct {
	tag   string // the open one whose content is hidden
	depth int
}

var hidingStyle = grid.Pattern(`(?i)display *: *none|visibility *: *hidden|(?:^| )(?:sortkey|hidden|sr-only|visually-hidden|d-none)(?: |$)`)

// permalink has the classes that site generators give to the mark that shows when a heading is pointed at.
var permalink = grid.Pattern(`(?:^| )(?:headerlink|hash-link|header-anchor|anchor-heading)(?: |$)`)

// skips reports whether a token is hidden. Unless byStyle, only a tag's kind can hide it.
func (h *hider) skips(token html.Token, byStyle bool) bool {
	tag, opens, closes := token.Data, token.Type == html.StartTagToken, token.Type == html.EndTagToken
	endsCell := (opens || closes) && (tag == "tr" || tag == "table" || h.tag != "tr" && (tag == "td" || tag == "th"))
	switch {
	case h.tag == "":
	case closes && tag == h.tag && h.depth == 0:
		h.tag = ""
		return true
	case endsCell && h.tag != "template": // its end tag was left out
		*h = hider{}
	case opens && tag == h.tag:
		h.depth++
		return true
	case closes && tag == h.tag:
		h.depth--
		return true
	default:
		return true
	}
	hides := func(a html.Attribute) bool {
		return a.Key == "hidden" || a.Key == "class" && !strings.Contains(a.Val, ":") && !strings.Contains(a.Val, "-cell") && hidingStyle().MatchString(a.Val) ||
			a.Key == "style" && hidingStyle().MatchString(strings.ReplaceAll(a.Val, " ", ""))
	}
	unseen := tag == "script" || tag == "style" || tag == "template" || tag == "title" || tag == "a" && permalink().MatchString(attribute(token, "class"))
	if opens && (unseen || byStyle && tag != "img" && tag != "br" && tag != "input" && slices.ContainsFunc(token.Attr, hides)) {
		h.tag = tag
	}
	return h.tag != ""
}
