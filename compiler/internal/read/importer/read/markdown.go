package read

import (
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/base/source"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/importer/grid"
)

var (
	frontMatter     = grid.Pattern(`\A(?:---[ \t]*\n(?:[\w#"-].*\n(?s:.*?))??(?:---|\.\.\.)[ \t]*(?:\n|\z)|\+\+\+\n(?s:.*?)\n\+\+\+\n)`)
	obsidianComment = grid.Pattern(`(?ms)^ *%% *$.*?^ *%% *$`)
	frontTitle      = grid.Pattern(`(?m)^title *[:=] *["']?(.*?)["']? *$`)
	footnoteText    = grid.Pattern(`^(\[\^[^\]\s]+\]):\s*(.*)`)
	footnoteMark    = grid.Pattern(`\[\^[^\]\s]+\]`)
	calloutTitle    = grid.Pattern(`^\[![\w-]+\][+-]? +(.+)`)
	admonitionMark  = grid.Pattern(`^(?:!!!|\?\?\?\+?|===) \S`)
	headingID       = grid.Pattern(`\s*\{[:#.-][^{}]*\}$`)
	linkDefinition  = grid.Pattern(`^\[[^\]^]+\]: +\S+(?: +["'(].*)?$`)
	letteredItem    = grid.Pattern(`^(?:[a-z]|[ivx]+)[.)] `)
)

// page is the reading of a Markdown file.
type page struct {
	*outline
	readTo      int // the end of the last HTML table, which may run through several blocks
	nextHeading int
	source      []byte
	refused     bool // it is past a limit
	bare        bool // the open list has no bullets, only a range at the start of each line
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
		p.Title = title[1]
	}
	unread := [][]int{{0, len(front)}}
	if strings.Contains(r.file.Text, "%%") {
		unread = append(unread, obsidianComment().FindAllStringIndex(r.file.Text, grid.MaxCells)...)
	}
	for _, span := range unread {
		copy(markdown[span[0]:], strings.Repeat("\n", span[1]-span[0]))
	}
	p.source = markdown
	if document := p.blockParser().Parse(text.NewReader(markdown)); !p.refused {
		p.blocks(document)
		p.settleCaption()
		p.resolve()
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
		if node.Kind() != ast.KindParagraph || !itemKey().MatchString(joinLines(lines[:min(len(lines), 1)])) {
			p.closeBareList()
		}
		if len(lines) == 0 {
			p.container(node)
			continue
		}
		at := p.span(lines[0].from, lines[0].to())
		switch node := node.(type) {
		case *ast.Heading:
			// A rule right under a table makes a heading of it, unless the table is taken first.
			if !p.pipeTables(lines) {
				p.heading(node.Level, markdownText(headingID().ReplaceAllString(joinLines(lines), "")).Plain, at)
			}
		case *ast.CodeBlock, *ast.FencedCodeBlock:
			if !p.admonition(node, lines) && p.Prose {
				var code grid.Builder
				code.Markdown("~~~~~\n" + strings.TrimRight(string(node.Lines().Value(p.source)), "\n") + "\n~~~~~")
				p.pass(grid.Passage{Text: code.Text(), At: at})
			}
		case *ast.HTMLBlock:
			p.htmlBlock(lines)
		case *ast.Paragraph, *ast.TextBlock:
			p.textBlock(lines)
		}
	}
	p.closeBareList()
}

func (p *page) closeBareList() {
	if p.bare {
		p.bare = false
		p.closeList()
	}
}

func (p *page) textBlock(lines []line) {
	if len(lines) > 0 && !p.pipeTables(lines) {
		p.prose(lines)
	}
}

// container reads a list, an item or a quotation.
func (p *page) container(node ast.Node) {
	var at diag.Span
	if from := node.Pos(); from >= 0 {
		at = p.span(from, from+1)
	}
	switch node := node.(type) {
	case *ast.List:
		p.openList(node.IsOrdered(), at)
		defer p.closeList()
	case *ast.ListItem:
		digits := strings.TrimLeft(p.file.Text[at.Start:], " ")
		typed, _ := strconv.Atoi(digits[:len(digits)-len(strings.TrimLeft(digits, "0123456789"))])
		p.openItem(typed, at)
	case *ast.Blockquote:
		indent := p.indent
		p.marker, p.indent = p.marker+"> ", indent+"> "
		defer func() { p.marker, p.indent = indent, indent }()
	}
	p.blocks(node)
}

// admonition reads what is indented under a line such as !!! note, which MkDocs shows as text and not as code.
func (p *page) admonition(code ast.Node, lines []line) bool {
	above, ok := code.PreviousSibling().(*ast.Paragraph)
	if !ok || code.Kind() != ast.KindCodeBlock || !slices.ContainsFunc(p.linesOf(above), func(l line) bool { return admonitionMark().MatchString(l.text) }) {
		return false
	}
	from := 0
	for i, l := range append(lines, line{}) {
		if l.text == "" {
			p.textBlock(lines[from:i])
			from = i + 1
		}
	}
	return true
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
			typed := p.withBreaks(lines[from:to])
			if len(typed) > grid.LongestParsed && !p.keepsText() { // only its end can name dice
				typed = strings.ToValidUTF8(typed[len(typed)-grid.LongestParsed:], "")
			}
			p.paragraph(markdownText(typed), isBold(typed), p.span(lines[from].from, lines[from].to()))
		}
		from = to
	}
	for i, l := range lines {
		switch note := footnoteText().FindStringSubmatch(l.text); {
		case note != nil:
			p.footnotes[note[1]] = markdownText(note[1] + " " + note[2])
			flush(i)
			p.pass(grid.Passage{Text: p.footnotes[note[1]], At: p.span(l.from, l.to())})
			from++
		case strings.HasPrefix(l.text, "{:"), strings.HasPrefix(l.text, "[!") && !strings.HasPrefix(l.text, "[!["), linkDefinition().MatchString(l.text):
			flush(i)
			from++
			if title := calloutTitle().FindStringSubmatch(l.text); title != nil {
				p.paragraph(markdownText(title[1]), true, p.span(l.from, l.to()))
			}
		case (p.bare || len(p.lists) == 0) && itemKey().MatchString(l.text) && (p.underDice() || p.bare || i > 0 && namesDie(lines[i-1].text)):
			flush(i)
			if !p.bare {
				p.bare = true
				p.openList(false, p.span(l.from, l.to()))
			}
			p.openItem(0, p.span(l.from, l.to()))
		case isBold(l.text), strings.HasPrefix(l.text, "^"):
			flush(i)
			flush(i + 1)
		case letteredItem().MatchString(l.text):
			flush(i)
		}
	}
	flush(len(lines))
}

// withBreaks joins lines, and breaks those that end in two spaces or a backslash.
func (p *page) withBreaks(lines []line) string {
	var text strings.Builder
	for _, l := range lines[:len(lines)-1] {
		words, broken := strings.CutSuffix(l.text, `\`)
		text.WriteString(words + " ")
		if broken || strings.HasPrefix(p.file.Text[l.to():], "  ") {
			text.WriteString("<br>")
		}
	}
	return text.String() + lines[len(lines)-1].text
}

func isBold(markdown string) bool {
	markdown = strings.TrimSuffix(markdown, ":")
	mark := markdown[:min(len(markdown), 2)]
	return (mark == "**" || mark == "__") && strings.HasSuffix(markdown, mark) && strings.Count(markdown, mark) == 2
}

func joinLines(lines []line) string {
	return strings.Join(slice.Map(lines, func(l line) string { return l.text }), " ")
}

// resolve gives each grid the footnotes that its cells refer to, and names the file in the links that stay within it.
// A table that tablec's own links lead to gets the id that they call it by.
func (p *page) resolve() {
	ids := map[string]string{}
	for _, g := range p.Grids {
		attached := map[string]bool{}
		for cell := range g.Cells() {
			for _, mark := range footnoteMark().FindAllString(cell.Plain, len(p.footnotes)*len(cell.Plain)) {
				if note, ok := p.footnotes[mark]; ok && !attached[mark] && p.budget.Spend(0, len(note.Plain), cell.At) {
					attached[mark], g.Notes = true, append(g.Notes, note)
				}
			}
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
	for _, g := range p.Grids {
		if len(g.Anchors) > 0 {
			g.ID = ids[g.Anchors[0]]
		}
	}
}
