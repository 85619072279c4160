// Package script joins the project's own ES modules into one, so that rules.js and a sheet need no other file.
package script

import (
	"io/fs"
	"path"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/ident"
)

func readModule(name string, folders []fs.FS) string {
	for _, folder := range folders {
		if text, err := fs.ReadFile(folder, name); err == nil {
			return strings.ReplaceAll(string(text), "\r\n", "\n")
		}
	}
	panic("script: no module " + name)
}

// Join returns a module after those that it imports, without their imports, exports and types. They then share one
// scope, so no two may declare the same name. An import is one line, and finds its file by its last name in any of the folders.
func Join(entry string, folders ...fs.FS) string {
	var joined strings.Builder
	seen := map[string]bool{}
	var add func(name string)
	add = func(name string) {
		if seen[name] {
			return
		}
		seen[name] = true
		var own strings.Builder
		for line := range strings.Lines(withoutTypes(readModule(name, folders))) {
			if strings.HasPrefix(line, "import ") {
				add(path.Base(strings.Split(line, `"`)[1]))
			} else {
				own.WriteString(strings.TrimPrefix(line, "export "))
			}
		}
		joined.WriteString(own.String() + "\n")
	}
	add(entry)
	return joined.String()
}

// withoutTypes drops the JSDoc comments, whose types are declared in files that are not joined.
func withoutTypes(source string) string {
	var kept strings.Builder
	for {
		before, comment, found := strings.Cut(source, "/**")
		if !found {
			return kept.String() + source
		}
		_, after, _ := strings.Cut(comment, "*/")
		if strings.HasPrefix(after, "\n") {
			before = strings.TrimRight(before, " ")
		}
		kept.WriteString(before)
		source = after[1:] // a space, or the end of the comment's own line
	}
}

// Compact drops the comments and the spaces that mean nothing, and keeps a line for each top-level declaration.
// It is for the project's own scripts: every statement ends in a semicolon, and no regular expression follows a word
// or an arrow, and no template holds another.
func Compact(source string) string {
	out := make([]byte, 0, len(source))
	last, spaced := byte('\n'), false
	for source != "" {
		c, size := source[0], 1
		switch {
		case strings.HasPrefix(source, "//"):
			source = source[strings.IndexByte(source, '\n'):]
			continue
		case c == '\n' && last == ';' && !strings.HasPrefix(source, "\n ") && !strings.HasPrefix(source, "\n}"):
		case c == ' ' || c == '\n':
			source, spaced = source[1:], true
			continue
		case c == '"' || c == '\'' || c == '`' || c == '/' && strings.IndexByte("(,=:!&|?", last) >= 0:
			size = literalSize(source)
		}
		if spaced && (isWordByte(last) && isWordByte(c) || last == c && (c == '+' || c == '-')) {
			out = append(out, ' ')
		}
		out = append(out, source[:size]...)
		source, last, spaced = source[size:], source[size-1], false
	}
	return string(out)
}

// literalSize measures the string or the regular expression at the start of some source.
func literalSize(source string) int {
	inClass := false
	for i := 1; ; i++ {
		switch c := source[i]; {
		case c == '\\':
			i++
		case source[0] == '/' && (c == '[' || c == ']'):
			inClass = c == '['
		case c == source[0] && !inClass:
			return i + 1
		}
	}
}

func isWordByte(c byte) bool { return ident.IsWordRune(rune(c)) || c == '_' || c == '$' }
