package inline

import (
	"strings"

	"github.com/yuin/goldmark/ast"
)

// Heading is a heading of a Markdown file, with the section under it.
type Heading struct {
	Title    string // plain text
	From, To int    // the section, without its heading: up to the next heading of its level or a higher one
	Top      int    // where the heading itself starts
	level    int
}

// Headings lists the headings of a Markdown file.
func Headings(markdown string) (all []Heading) {
	start := BodyStart(markdown)
	body := []byte(markdown[start:])
	var open []int // the headings whose sections have not ended
	for node := parse(blockParser(), body).FirstChild(); node != nil; node = node.NextSibling() {
		heading, ok := node.(*ast.Heading)
		if !ok || heading.Lines().Len() == 0 {
			continue
		}
		lines := heading.Lines()
		var title Source
		title.Add(string(lines.Value(body)))
		h := Heading{Title: title.Sentence().String(), level: heading.Level, To: len(markdown)}
		h.Top = strings.LastIndexByte(markdown[:start+lines.At(0).Start], '\n') + 1
		h.From = nextLine(markdown, start+lines.At(lines.Len()-1).Start)
		if !strings.Contains(markdown[h.Top:start+lines.At(0).Start], "#") {
			h.From = nextLine(markdown, h.From) // past its underline
		}
		for ; len(open) > 0 && all[open[len(open)-1]].level >= h.level; open = open[:len(open)-1] {
			all[open[len(open)-1]].To = h.Top
		}
		open, all = append(open, len(all)), append(all, h)
	}
	return all
}

func nextLine(text string, at int) int {
	_, rest, _ := strings.Cut(text[at:], "\n")
	return len(text) - len(rest)
}

// BodyStart returns the offset of a Markdown file's text, after any front matter.
func BodyStart(markdown string) int {
	rest, opens := strings.CutPrefix(markdown, "---\n")
	matter, body, closes := strings.Cut(rest+"\n", "\n---\n")
	if firstLine, _, _ := strings.Cut(matter, "\n"); !opens || !closes || !strings.Contains(firstLine, ":") {
		return 0
	}
	return min(len(markdown)+1-len(body), len(markdown))
}
