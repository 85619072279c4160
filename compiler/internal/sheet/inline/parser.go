package inline

import (
	"bytes"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// goldmark's work grows with the square of the markup in a paragraph, and of the nesting of lists.
// Past these bounds, markup prints as typed.
const (
	maxMarkup  = 500
	maxNesting = 16 // a list and its item count as two
)

// inlineParser knows no block but the paragraph, so that "1. foo" and "- 1" stay as typed.
var inlineParser = sync.OnceValue(func() parser.Parser { return newParser() })

var blockParser = sync.OnceValue(func() parser.Parser {
	p := newParser(
		util.Prioritized(parser.NewSetextHeadingParser(), 100),
		util.Prioritized(parser.NewThematicBreakParser(), 200),
		util.Prioritized(shallow{parser.NewListParser()}, 300),
		util.Prioritized(parser.NewListItemParser(), 400),
		util.Prioritized(parser.NewATXHeadingParser(), 600),
		util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
		util.Prioritized(shallow{parser.NewBlockquoteParser()}, 800),
	)
	p.AddOptions(
		parser.WithParagraphTransformers(util.Prioritized(modest{extension.NewTableParagraphTransformer()}, 200)),
		parser.WithASTTransformers(util.Prioritized(extension.NewTableASTTransformer(), 0)),
	)
	return p
})

func newParser(blocks ...util.PrioritizedValue) parser.Parser {
	return parser.NewParser(
		parser.WithBlockParsers(append(blocks, util.Prioritized(indentable{parser.NewParagraphParser()}, 1000))...),
		parser.WithInlineParsers(
			util.Prioritized(capped{parser.NewCodeSpanParser()}, 100),
			util.Prioritized(capped{parser.NewLinkParser()}, 200),
			util.Prioritized(capped{parser.NewAutoLinkParser()}, 300),
			util.Prioritized(capped{emphasis{parser.NewEmphasisParser()}}, 400),
			util.Prioritized(capped{strike{}}, 500),
		),
	)
}

func parse(p parser.Parser, markdown []byte) ast.Node { return p.Parse(text.NewReader(markdown)) }

// indentable takes an indented line as text. Without a parser for indented code, it would vanish.
type indentable struct{ parser.BlockParser }

func (indentable) CanAcceptIndentedLine() bool { return true }

// shallow opens no block deeper than maxNesting.
type shallow struct{ parser.BlockParser }

func (s shallow) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	depth := 0
	for node := parent; node != nil; node = node.Parent() {
		depth++
	}
	if depth > maxNesting {
		return nil, parser.NoChildren
	}
	return s.BlockParser.Open(parent, reader, pc)
}

// modest makes no table whose rows, once they are all as long as its longest, would have far more cells than were typed.
type modest struct{ parser.ParagraphTransformer }

func (m modest) Transform(node *ast.Paragraph, reader text.Reader, pc parser.Context) {
	const slack = 1000
	lines, most, typed := node.Lines(), 0, 0
	for i := range lines.Len() {
		line := lines.At(i)
		pipes := bytes.Count(line.Value(reader.Source()), []byte("|"))
		most, typed = max(most, pipes), typed+pipes
	}
	if most > 0 && most*lines.Len() <= 4*typed+slack {
		m.ParagraphTransformer.Transform(node, reader, pc)
	}
}

// capped stops parsing once a paragraph has had maxMarkup.
type capped struct{ parser.InlineParser }

// markupUsed must be made before any parse begins: a new key changes a global that every parse reads.
var markupUsed = parser.NewContextKey()

func (r capped) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	used, _ := pc.Get(markupUsed).(int)
	if used >= maxMarkup {
		return nil
	}
	pc.Set(markupUsed, used+1)
	return r.InlineParser.Parse(parent, block, pc)
}

func (r capped) CloseBlock(parent ast.Node, block text.Reader, pc parser.Context) {
	pc.Set(markupUsed, 0)
	if closer, ok := r.InlineParser.(parser.CloseBlocker); ok {
		closer.CloseBlock(parent, block, pc)
	}
}

// emphasis leaves a * between numbers alone, since 2*3*4 is a product.
type emphasis struct{ parser.InlineParser }

func (e emphasis) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	line, _ := block.PeekLine()
	if line[0] == '*' && endsNumber(block.PrecendingCharacter()) && startsNumber(line[1:]) {
		return nil
	}
	return e.InlineParser.Parse(parent, block, pc)
}

func endsNumber(r rune) bool { return '0' <= r && r <= '9' || r == insertEnd }

func startsNumber(rest []byte) bool {
	rest = bytes.TrimPrefix(rest, []byte("d"))
	return len(rest) > 0 && (util.IsNumeric(rest[0]) || rest[0] == insertStart)
}

// strike parses ~~text~~. goldmark's own extension would take "~5 to ~10" too.
type strike struct{}

// struck is the level of the ast.Emphasis that stands for struck text.
const struck = 3

func (strike) Trigger() []byte                                     { return []byte{'~'} }
func (strike) IsDelimiter(c byte) bool                             { return c == '~' }
func (strike) CanOpenCloser(opener, closer *parser.Delimiter) bool { return opener.Char == closer.Char }
func (strike) OnMatch(int) ast.Node                                { return ast.NewEmphasis(struck) }

func (s strike) Parse(_ ast.Node, block text.Reader, pc parser.Context) ast.Node {
	before := block.PrecendingCharacter()
	line, segment := block.PeekLine()
	node := parser.ScanDelimiter(line, before, 2, s)
	if node == nil || node.OriginalLength > 2 || before == '~' {
		return nil
	}
	node.Segment = segment.WithStop(segment.Start + 2)
	block.Advance(2)
	pc.PushDelimiter(node)
	return node
}
