package read

import (
	"bytes"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/tablec/tablec/compiler/internal/base/source"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/importer/grid"
)

var (
	frontMatter    = grid.Pattern(`\A---[ \t]*\n(?:[\w#"-].*\n(?s:.*?))??(?:---|\.\.\.)[ \t]*(?:\n|\z)|\A\+\+\+\n(?s:.*?)\n\+\+\+\n`)
	frontTitle     = grid.Pattern(`(?m)^title *[:=] *["']?(.*?)["']? *$`)
	footnoteText   = grid.Pattern(`^(\[\^[^\]\s]+\]):\s*(.*)`)
	footnoteMark   = grid.Pattern(`\[\^[^\]\s]+\]`)
	calloutTitle   = grid.Pattern(`^\[![\w-]+\][+-]? +(.+)`)
	admonitionMark = grid.Pattern(`^(?:!!!|\?\?\?\+?|===) \S`)
	headingID      = grid.Pattern(`\s*\{[:#][^{}]*\}$`)
)

// page is the reading of a Markdown file.
type page struct {
	*outline
	readTo      int // the end of the last HTML table, which may run through several blocks
	nextHeading int
	refused     bool // it is past a limit
	footnotes   map[string]grid.Text
}

func (r *reader) markdown() {
	if !r.budget.Admits(0, strings.Count(r.file.Text, "\n|")/2, r.span(0, 0)) { // at most half of such lines are rules
		return
	}
	p := page{outline: r.newOutline(), footnotes: map[string]grid.Text{}}
	markdown := []byte(r.file.Text)
	front := frontMatter().FindString(r.file.Text)
	if title := frontTitle().FindStringSubmatch(front); title != nil && title[1] != "" {
		p.name = title[1]
	}
	for i := range len(front) {
		markdown[i] = '\n'
	}
	blankComments(markdown)
	if document := p.blockParser().Parse(text.NewReader(markdown)); !p.refused {
		p.blocks(document)
		p.attachFootnotes()
		p.scopeLinks()
	}
}

// blankComments empties Obsidian's comments, which lie between lines of %%.
func blankComments(markdown []byte) {
	opened, at := -1, 0
	for line := range bytes.Lines(markdown) {
		from := at
		at += len(line)
		if string(bytes.TrimSpace(line)) != "%%" {
			continue
		}
		if opened < 0 {
			opened = from
			continue
		}
		copy(markdown[opened:at], bytes.Repeat([]byte("\n"), at-opened))
		opened = -1
	}
}

// blockParser parses no inline Markdown, since cells keep theirs as typed.
func (p *page) blockParser() parser.Parser {
	blocks := parser.DefaultBlockParsers()
	for i, block := range blocks {
		blocks[i] = util.Prioritized(bounded{block.Value.(parser.BlockParser), p}, block.Priority)
	}
	return parser.NewParser(parser.WithBlockParsers(blocks...))
}

// bounded opens no block past the limits on nesting and size.
type bounded struct {
	parser.BlockParser
	page *page
}

func (b bounded) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	if b.page.refused {
		end := len(reader.Source())
		reader.SetPosition(0, text.NewSegment(end, end)) // goldmark has no other way to stop
		return nil, parser.NoChildren
	}
	depth := 0
	for node := parent; node != nil; node = node.Parent() {
		if node.Kind() != ast.KindListItem {
			depth++
		}
	}
	_, at := reader.Position()
	b.page.refused = depth > model.MaxNesting
	if b.page.refused {
		b.page.tooDeep(at.Start)
		return nil, parser.NoChildren
	}
	const cellsInBlock = 3 // by the memory that each takes
	node, state := b.BlockParser.Open(parent, reader, pc)
	b.page.refused = node != nil && !b.page.budget.Spend(cellsInBlock, 0, b.page.span(at.Start, at.Start))
	return node, state
}

func (p *page) blocks(parent ast.Node) {
	for node := parent.FirstChild(); node != nil && node.Type() == ast.TypeBlock && !p.budget.Overdrawn(); node = node.NextSibling() {
		lines := p.linesOf(node)
		if len(lines) == 0 {
			p.blocks(node)
			continue
		}
		switch node := node.(type) {
		case *ast.Heading:
			// A rule right under a table makes a heading of it, unless the table is taken first.
			if !p.pipeTables(lines) {
				p.heading(node.Level, markdownText(headingID().ReplaceAllString(joinLines(lines), "")).Plain)
			}
		case *ast.CodeBlock:
			p.admonition(node, lines)
		case *ast.HTMLBlock:
			p.htmlBlock(lines)
		case *ast.Paragraph, *ast.TextBlock:
			if !p.pipeTables(lines) {
				p.prose(lines)
			}
		}
	}
}

// admonition reads what is indented under a line such as !!! note, which MkDocs shows as text and not as code.
func (p *page) admonition(code *ast.CodeBlock, lines []line) {
	above, ok := code.PreviousSibling().(*ast.Paragraph)
	if !ok || !slices.ContainsFunc(p.linesOf(above), func(l line) bool { return admonitionMark().MatchString(l.text) }) {
		return
	}
	for len(lines) > 0 {
		end := slices.IndexFunc(lines, func(l line) bool { return l.text == "" })
		if end < 0 {
			end = len(lines)
		}
		if end > 0 && !p.pipeTables(lines[:end]) {
			p.prose(lines[:end])
		}
		lines = lines[min(end+1, len(lines)):]
	}
}

func (p *page) linesOf(node ast.Node) []line {
	lines := make([]line, 0, node.Lines().Len())
	for i := range node.Lines().Len() {
		if segment := node.Lines().At(i); segment.Start >= p.readTo {
			lines = append(lines, p.line(segment.Start, segment.Stop))
		}
	}
	return lines
}

func (p *page) htmlBlock(lines []line) {
	// Many sites render a pipe table that follows a <div> with no blank line between.
	if !strings.HasPrefix(lines[0].text, "<!--") && !strings.HasPrefix(lines[0].text, "<pre") && p.pipeTables(lines) {
		return
	}
	from, to := lines[0].from, lines[len(lines)-1].to()
	most, block := to, strings.ToLower(p.file.Text[from:to])
	if strings.Count(block, "<table") > strings.Count(block, "</table") { // it has blank lines in it
		if p.nextHeading < to {
			before, _, _ := strings.Cut(p.file.Text[to:], "\n#")
			p.nextHeading = to + len(before)
		}
		most = p.nextHeading
	}
	p.readTo = p.html(p.outline, from, to, most)
}

func (p *page) prose(lines []line) {
	from := 0
	flush := func(to int) {
		if from < to {
			typed := joinLines(lines[from:to])
			if len(typed) > grid.LongestParsed && p.last == nil { // it is no table's note, and only its end can name dice
				typed = strings.ToValidUTF8(typed[len(typed)-grid.LongestParsed:], "")
			}
			p.paragraph(markdownText(typed), isBold(typed))
		}
		from = to
	}
	for i, l := range lines {
		switch note := footnoteText().FindStringSubmatch(l.text); {
		case note != nil:
			p.footnotes[note[1]] = markdownText(note[1] + " " + note[2])
			fallthrough
		case strings.HasPrefix(l.text, "{:"), strings.HasPrefix(l.text, "[!"): // an attribute list or a callout
			flush(i)
			from++
			if title := calloutTitle().FindStringSubmatch(l.text); title != nil {
				p.paragraph(markdownText(title[1]), true)
			}
		case isBold(l.text), strings.HasPrefix(l.text, "^"):
			flush(i)
			flush(i + 1)
		}
	}
	flush(len(lines))
}

func isBold(markdown string) bool {
	for _, mark := range []string{"**", "__"} {
		if inner, ok := strings.CutPrefix(strings.TrimSuffix(markdown, ":"), mark); ok {
			return strings.HasSuffix(inner, mark) && strings.Count(inner, mark) == 1
		}
	}
	return false
}

func joinLines(lines []line) string {
	texts := make([]string, len(lines))
	for i, l := range lines {
		texts[i] = l.text
	}
	return strings.Join(texts, " ")
}

// attachFootnotes gives each grid the footnotes that its cells refer to.
func (p *page) attachFootnotes() {
	if len(p.footnotes) == 0 {
		return
	}
	for _, g := range p.grids {
		attached := map[string]bool{}
		for _, row := range g.Rows {
			for _, cell := range row.Cells {
				for _, mark := range footnoteMark().FindAllString(cell.Plain, -1) {
					if note, ok := p.footnotes[mark]; ok && !attached[mark] && p.budget.Spend(0, len(note.Plain), cell.At) {
						attached[mark] = true
						g.Notes = append(g.Notes, note)
					}
				}
			}
		}
	}
}

// scopeLinks names the file in the links that stay within it, and gives a table the id that tablec's own links call it by.
func (p *page) scopeLinks() {
	ids := map[string]string{}
	for _, g := range p.grids {
		for _, row := range g.Rows {
			for _, cell := range row.Cells {
				for i := range cell.Links {
					if link := &cell.Links[i]; link.Target[0] == '^' {
						link.Target = obsidianTarget(source.Stem(p.file.Name), link.Target[1:])
					} else if link.Target[0] == '#' {
						link.Target = p.file.Name + link.Target
						ids[link.Target] = link.ID
					}
				}
			}
		}
	}
	for _, g := range p.grids {
		if len(g.Anchors) > 0 {
			g.ID = ids[g.Anchors[0]]
		}
	}
}
