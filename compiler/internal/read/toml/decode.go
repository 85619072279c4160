package toml

import (
	"fmt"
	"runtime"

	"github.com/BurntSushi/toml"
	"golang.org/x/sync/errgroup"
)

// A long file is decoded in pieces of about this size, on all cores. That also keeps little of the decoder's own data alive.
const pieceBytes = 64 << 10

// decode returns the values of a document, once it is mended. It may be cut into pieces if it repeats no definition.
func decode(d *Document, mayCut bool) (map[string]any, error) {
	if mayCut && len(d.mends) == 0 && len(d.File.Text) > pieceBytes {
		if values, ok := decodePieces(d.pieces(pieceBytes)); ok {
			return values, nil
		}
	}
	return decodeText(d.mended()) // a fault is found again here, at its offset in the whole
}

func decodeText(text string) (values map[string]any, err error) {
	defer func() {
		if thrown := recover(); thrown != nil { // the library panics where it meets a bug of its own
			err = fmt.Errorf("%v", thrown)
		}
	}()
	var decoded any // into a map, the library would copy every value by reflection
	_, err = toml.Decode(text, &decoded)
	values, _ = decoded.(map[string]any)
	return values, err
}

// pieces cuts the text before headings, into pieces of at least a size.
func (d *Document) pieces(size int) (pieces []string) {
	start := 0
	for statement := range d.Root().Children() {
		if at := statement.Span().Start; statement.Kind() == Heading && at-start >= size {
			pieces, start = append(pieces, d.File.Text[start:at]), at
		}
	}
	return append(pieces, d.File.Text[start:])
}

func decodePieces(pieces []string) (values map[string]any, ok bool) {
	decoded := make([]map[string]any, len(pieces))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, piece := range pieces {
		group.Go(func() (err error) {
			decoded[i], err = decodeText(piece)
			return err
		})
	}
	values, ok = map[string]any{}, group.Wait() == nil
	for _, piece := range decoded {
		ok = ok && merge(values, piece)
	}
	return values, ok
}

// merge adds one table to another. It fails where they share anything but tables, as when a cut parts an array of tables.
func merge(into, from map[string]any) bool {
	for key, value := range from {
		if into[key] == nil {
			into[key] = value
			continue
		}
		earlier, wasTable := into[key].(map[string]any)
		later, isTable := value.(map[string]any)
		if !wasTable || !isTable || !merge(earlier, later) {
			return false
		}
	}
	return true
}
