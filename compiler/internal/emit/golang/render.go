package golang

import (
	"fmt"
	"go/format"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
)

// source is Go text in the making.
type source struct{ strings.Builder }

func (s *source) printf(format string, args ...any) { fmt.Fprintf(s, format, args...) }

func (s *source) write(texts ...string) {
	for _, text := range texts {
		s.WriteString(text)
	}
}

// gofmt lays out declarations, and puts an empty line before them.
func gofmt(text string) string {
	const clause = "package p\n"
	return gofmtFile(clause + "\n" + text)[len(clause):]
}

func gofmtFile(text string) string {
	formatted, err := format.Source([]byte(text))
	if err != nil {
		panic(fmt.Sprintf("golang: wrote Go that does not parse: %v", err))
	}
	return string(formatted)
}

// gofmtAll lays out groups of declarations. That is slow, so it is shared among the cores.
func gofmtAll(groups ...string) []string {
	var formatting errgroup.Group
	formatting.SetLimit(runtime.GOMAXPROCS(0))
	for i, text := range groups {
		formatting.Go(func() error {
			groups[i] = gofmt(text)
			return nil
		})
	}
	formatting.Wait()
	return groups
}

// render makes a file of groups of declarations that have been laid out.
func render(pkg, doc string, groups []string) []byte {
	head := gofmtFile(execute("file.tmpl", struct {
		Doc, Package string
		Imports      []string
	}{doc, pkg, importsOf(groups)}))
	size := 0
	for _, group := range groups {
		size += len(group)
	}
	file := slices.Grow([]byte(head), size)
	for _, group := range groups {
		file = append(file, group...)
	}
	return file
}
