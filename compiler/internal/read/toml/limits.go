package toml

import (
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/source"
	"github.com/tablec/tablec/compiler/internal/model"
)

const (
	// The decoder keeps the whole path of every key. This bounds the bytes that they take.
	maxKeyBytes = 600 << 20
	keyOverhead = 300
	// The keys of the rows come on top of the cells.
	maxValues = model.MaxCells + model.MaxCells/5
)

// survey returns where the headings start. It refuses what would make the decoder overflow its stack or exhaust memory.
func survey(file *source.File, text string, diags *diag.List) (headings []int, ok bool) {
	type level struct{ depth, pathBytes int }
	var (
		open                           []level
		here                           level
		keyStart, headingBytes         int
		commas, brackets, keyBytes, at int
		inHeading, inValue             bool
	)
	restart := func() {
		if here, keyStart = (level{pathBytes: headingBytes}), at; len(open) > 0 {
			here = open[len(open)-1]
		}
	}
	refuse := func(message, hint string) ([]int, bool) {
		at = min(at, len(file.Text))
		diags.Errorf(diag.Limit, diag.Span{File: file, Start: at, End: min(at+1, len(file.Text))}, "%s", message).WithHint("%s", hint)
		return nil, false
	}
	for ; at < len(text); at++ {
		switch text[at] {
		case '"', '\'':
			at, _ = stringEnd(text, at)
			at--
			continue
		case '#':
			at = lineEnd(text, at) - 1
			continue
		case '.':
			here.depth++
		case '=':
			here.pathBytes += at - keyStart
			keyBytes += keyOverhead + 2*here.pathBytes + 16*here.depth
			inValue = true
		case '[', '{':
			if !inValue && len(open) == 0 {
				inHeading, headings = true, append(headings, at)
			}
			here.depth++
			open, keyStart = append(open, here), at
			brackets++
		case ']', '}':
			if inHeading {
				headingBytes, inHeading = at-keyStart+16*here.depth, false
				keyBytes += here.depth * (keyOverhead + headingBytes)
			}
			open = open[:max(len(open)-1, 0)]
			restart()
		case ',':
			commas++
			restart()
		case '\n':
			inValue = inValue && len(open) > 0
			restart()
		default:
			continue
		}
		switch {
		case here.depth > model.MaxNesting+1, len(open) > model.MaxNesting:
			return refuse("this is nested deeper than the limit of 100", "a rulebook needs only a few levels: check that each [ and { is closed")
		case commas > maxValues, brackets > maxValues:
			return refuse("this file has more cells than the limit of 5,000,000", "split it into several rulebooks")
		case keyBytes > maxKeyBytes:
			return refuse("this file has more keys, or longer ones, than can be read", "split it into several rulebooks")
		}
	}
	return headings, true
}

func lineEnd(text string, at int) int {
	if length := strings.IndexByte(text[at:], '\n'); length >= 0 {
		return at + length
	}
	return len(text)
}

// stringEnd returns the end of the string that starts at a quote, or else of the line or file that it runs to.
func stringEnd(text string, start int) (end int, closed bool) {
	quote := text[start]
	closer := text[start : start+1]
	if start+2 < len(text) && text[start+1] == quote && text[start+2] == quote {
		closer = text[start : start+3]
	}
	for at := start + len(closer); at < len(text); at++ {
		switch c := text[at]; {
		case c == '\n' && len(closer) == 1:
			return at, false
		case c == '\\' && quote == '"' && at+1 < len(text) && text[at+1] != '\n':
			at++
		case c == quote && strings.HasPrefix(text[at:], closer):
			end = at + len(closer)
			for len(closer) == 3 && end < min(at+5, len(text)) && text[end] == quote {
				end++
			}
			return end, true
		}
	}
	return len(text), false
}
