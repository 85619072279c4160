// Package script joins the project's own ES modules into one, so that rules.js and a sheet need no other file.
package script

import (
	"io/fs"
	"path"
	"strings"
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
