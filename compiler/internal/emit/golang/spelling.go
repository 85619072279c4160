package golang

import (
	"go/doc"
	"go/token"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/tablec/tablec/compiler/internal/base/ident"
)

// PackageName returns a valid package name for a rulebook: "colour-melee" gives "colourmelee".
func PackageName(bookName string) string {
	name := strings.Join(wordsOf(norm.NFC.String(strings.ToLower(bookName))), "")
	switch first, _ := utf8.DecodeRuneInString(name); {
	case unicode.IsDigit(first):
		return "rules" + name
	case !ValidPackage(name) || doc.IsPredeclared(name):
		return name + "rules"
	}
	return name
}

// ValidPackage reports whether a package of this name compiles and can be imported.
func ValidPackage(name string) bool {
	// The go command ignores the files of a package named "documentation".
	return token.IsIdentifier(name) && !slices.Contains([]string{"_", "main", "init", "documentation"}, name) &&
		!strings.HasSuffix(name, "_test")
}

// wordsOf splits an id into words, less the marks, which Go's names cannot have.
func wordsOf(id string) []string {
	unmarked := strings.Map(func(r rune) rune {
		if unicode.IsMark(r) {
			return -1
		}
		return r
	}, id)
	return strings.FieldsFunc(unmarked, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// camel runs words together, each with a capital. An underscore stays where the seam would not show.
func camel(words []string) string {
	var name strings.Builder
	var last rune
	for i, word := range words {
		word = capitalize(word)
		first, _ := utf8.DecodeRuneInString(word)
		if i > 0 && !unicode.IsUpper(first) && unicode.IsDigit(first) == unicode.IsDigit(last) {
			name.WriteByte('_')
		}
		name.WriteString(word)
		last, _ = utf8.DecodeLastRuneInString(word)
	}
	return name.String()
}

func capitalize(word string) string {
	if ident.IsInitialism(word) {
		return strings.ToUpper(word)
	}
	first, size := utf8.DecodeRuneInString(word)
	return string(unicode.ToUpper(first)) + word[size:]
}

// exportedName spells an id as a name that Go exports, with an X first if it cannot start with a capital.
func exportedName(id string) string {
	name := camel(wordsOf(id))
	if !token.IsExported(name) {
		return "X" + name
	}
	return name
}

// privateName spells an id as a name that Go does not export.
func privateName(id string) string {
	words := wordsOf(id)
	if len(words) == 0 {
		return "x"
	}
	name := words[0] + camel(words)[len(capitalize(words[0])):]
	if first, _ := utf8.DecodeRuneInString(name); unicode.IsDigit(first) || unicode.IsUpper(first) {
		return "x" + name
	}
	return name
}

// isReserved reports whether a name is Go's own, or means something in every generated function.
func isReserved(name string) bool {
	return token.IsKeyword(name) || doc.IsPredeclared(name) || importPath(name) != "" ||
		slices.Contains([]string{"r", "d", "in", "observer", "ok", "err", "work", "init", "main"}, name)
}
