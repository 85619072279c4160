package golang

import (
	"iter"
	"maps"
	"slices"
	"strings"
)

// identifiers yields the names in source that this package wrote, with their offsets. One after a dot includes the dot.
// It stands in for go/scanner, which is several times slower over a large table.
func identifiers(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for at := 0; at < len(text); {
			start := at
			switch c := text[at]; {
			case c == '"' || c == '\'' || c == '`':
				at = endOfQuote(text, at)
			case strings.HasPrefix(text[at:], "//"):
				line, _, _ := strings.Cut(text[at:], "\n")
				at += len(line)
			case strings.HasPrefix(text[at:], "..."):
				at += len("...")
			case c == '.' || isNameByte(c):
				for at++; at < len(text) && isNameByte(text[at]); {
					at++
				}
				if !yield(start, text[start:at]) {
					return
				}
			default:
				at++
			}
		}
	}
}

func endOfQuote(text string, start int) int {
	at := start + 1
	for ; text[at] != text[start]; at++ {
		if text[at] == '\\' {
			at++
		}
	}
	return at + 1
}

func isNameByte(c byte) bool {
	return c >= 0x80 || c == '_' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9'
}

// renamed returns source with one name in place of another.
func renamed(text, from, to string) string { return renamedAll(text, []string{from}, []string{to}) }

func renamedAll(text string, from, to []string) string {
	var result source
	copied := 0
	for at, name := range identifiers(text) {
		if i := slices.Index(from, name); i >= 0 {
			result.write(text[copied:at], to[i])
			copied = at + len(name)
		}
	}
	return result.String() + text[copied:]
}

// importsOf lists the packages that source uses.
func importsOf(texts []string) []string {
	paths := map[string]bool{}
	for _, text := range texts {
		for _, name := range identifiers(text) {
			if path := importPath(name); path != "" {
				paths[path] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(paths))
}

// importPath returns the path of a package that generated code may use, or "" for any other name.
func importPath(name string) string {
	switch name {
	case "cmp", "fmt", "math", "slices", "strconv", "strings", "unicode":
		return name
	case "big", "bits":
		return "math/" + name
	case "json":
		return "encoding/json"
	case "driver":
		return "database/sql/driver"
	}
	return ""
}
