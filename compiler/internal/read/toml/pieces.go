package toml

import (
	"errors"
	"runtime"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/tablec/tablec/compiler/internal/base/source"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// A long file is decoded in pieces of about this size, on all cores. That also keeps little of the decoder's own data alive.
const pieceBytes = 64 << 10

// decode decodes text, which is the file's own or a mended copy with the same structure, and has headings at these offsets.
func decode(file *source.File, text string, headings []int) (root *tree.Node, err error) {
	d := &document{file: file}
	if d.root, err = decodePieces(d, text, cuts(text, headings, pieceBytes)); errors.Is(err, errEntangled) {
		d.root, err = decodePiece(d, text, 0)
	}
	return d.root, err
}

// cuts returns where to cut text so that each piece means what it does in the whole.
// That is sure only if everything is under [rulebook] or a heading like [kind.id].
func cuts(text string, headings []int, size int) (starts []int) {
	if len(headings) == 0 || hasPair(text[:headings[0]]) {
		return nil
	}
	starts = []int{0}
	for i, at := range headings {
		line := text[at:lineEnd(text, at)]
		rest := strings.TrimLeft(strings.TrimLeft(line, "["), bareKeyRunes)
		if !strings.HasPrefix(rest, ".") && (i > 0 || !strings.HasPrefix(line, "[rulebook]")) || strings.HasPrefix(line, "[rulebook.") {
			return nil
		}
		if at-starts[len(starts)-1] >= size && text[at-1] == '\n' {
			starts = append(starts, at)
		}
	}
	return starts
}

func hasPair(text string) bool {
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			return true
		}
	}
	return false
}

var errEntangled = errors.New("the file must be decoded whole")

func decodePieces(d *document, text string, starts []int) (*tree.Node, error) {
	if len(starts) < 2 {
		return nil, errEntangled
	}
	roots, ends := make([]*tree.Node, len(starts)), append(starts[1:len(starts):len(starts)], len(text))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, start := range starts {
		group.Go(func() (err error) {
			roots[i], err = decodePiece(d, text[start:ends[i]], int64(start))
			return err
		})
	}
	if group.Wait() != nil {
		return nil, errEntangled // so that the fault is the first one, at its offset in the whole
	}
	root, kinds, seen := roots[0], map[string]*tree.Node{}, map[[2]string]bool{}
	for i, piece := range roots {
		for _, kind := range piece.Fields {
			for _, item := range kind.Value.Fields {
				path := [2]string{kind.Key.Text, item.Key.Text}
				if seen[path] {
					return nil, errEntangled
				}
				seen[path] = true
			}
			if earlier := kinds[kind.Key.Text]; earlier != nil {
				earlier.Fields = append(earlier.Fields, kind.Value.Fields...)
			} else if kinds[kind.Key.Text] = kind.Value; i > 0 {
				root.Fields = append(root.Fields, kind)
			}
		}
	}
	return root, nil
}
