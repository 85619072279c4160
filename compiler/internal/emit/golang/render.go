package golang

import (
	"bytes"
	"fmt"
	"go/format"
	"runtime"
	"strings"

	"golang.org/x/sync/errgroup"
)

// source is Go text in the making. Its layout is left to gofmt.
type source struct{ strings.Builder }

func (s *source) printf(format string, args ...any) { fmt.Fprintf(s, format, args...) }

// render makes a file of groups of declarations. Formatting is most of the work of generating, so it is shared among the cores.
func render(pkg, doc string, groups []string) []byte {
	head := struct {
		Doc, Package string
		Imports      []string
	}{doc, pkg, importsOf(groups)}
	pieces := make([][]byte, 1+len(groups))
	var formatting errgroup.Group
	formatting.SetLimit(runtime.GOMAXPROCS(0))
	for i, text := range append([]string{execute("file.tmpl", head)}, groups...) {
		formatting.Go(func() (err error) {
			pieces[i], err = format.Source([]byte(strings.TrimSpace(text) + "\n"))
			return err
		})
	}
	if err := formatting.Wait(); err != nil {
		panic(fmt.Sprintf("golang: wrote Go that does not parse: %v", err))
	}
	return bytes.Join(pieces, []byte("\n"))
}
