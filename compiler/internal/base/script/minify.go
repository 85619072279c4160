package script

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"
)

// Minified returns a script with short names for its variables, and no comments or needless spaces. It moves and
// rewrites nothing, unlike the minifier that goes with this parser, which reorders declarations that have side effects.
// The script may export nothing.
func Minified(source string) string {
	tree, err := js.Parse(parse.NewInputString(source), js.Options{})
	if err != nil {
		panic(err) // it is the project's own, and tests run it
	}
	found := variables{uses: map[string]int{}, declared: map[*js.Var]bool{}}
	js.Walk(found, tree)
	found.shorten()
	return withoutSpaces(tree.JSString())
}

// variables is a js.IVisitor that counts names.
type variables struct {
	uses     map[string]int // of globals too
	declared map[*js.Var]bool
}

func (found variables) Enter(node js.INode) js.IVisitor {
	if v, isVariable := node.(*js.Var); isVariable {
		declaration := v // a use in an inner scope is a Var of its own, linked to it
		for declaration.Link != nil {
			declaration = declaration.Link
		}
		found.uses[string(v.Data)]++
		found.declared[v], found.declared[declaration] = declaration.Decl != js.NoDecl, declaration.Decl != js.NoDecl
	}
	return found
}

func (variables) Exit(js.INode) {}

// shorten gives the shortest new names to those most used. A name changes alike everywhere, so what hid what still does.
func (found variables) shorten() {
	const letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ$_abcdefghijklmnopqrstuvwxyz"
	var free []string
	for _, first := range append([]string{""}, strings.Split(letters[:26], "")...) { // no keyword has a capital
		for _, last := range letters {
			if name := first + string(last); found.uses[name] == 0 {
				free = append(free, name)
			}
		}
	}
	short := map[string]string{}
	for _, name := range slices.SortedFunc(maps.Keys(found.uses), func(a, b string) int { return cmp.Or(found.uses[b]-found.uses[a], strings.Compare(a, b)) }) {
		if len(free) > 0 && len(free[0]) < len(name) {
			short[name], free = free[0], free[1:]
		}
	}
	for v, isDeclared := range found.declared {
		if name := short[string(v.Data)]; isDeclared && name != "" {
			v.Data = []byte(name)
		}
	}
}

// withoutSpaces takes a script as the parser prints it, with a semicolon after every statement.
func withoutSpaces(source string) string {
	lexer := js.NewLexer(parse.NewInputString(source))
	out, last := []byte{'\n'}, js.SemicolonToken
	for {
		token, text := lexer.Next()
		endsValue := js.IsIdentifier(last) || js.IsNumeric(last) || last == js.CloseParenToken || last == js.CloseBracketToken
		switch end := out[len(out)-1]; {
		case token == js.ErrorToken:
			return string(out[1:])
		case token == js.WhitespaceToken || token == js.LineTerminatorToken:
			continue
		case token == js.CloseBraceToken && last == js.SemicolonToken:
			out = out[:len(out)-1]
		case token == js.DivToken && !endsValue:
			token, text = lexer.RegExp()
		case js.IsIdentifierContinue([]byte{end}) && js.IsIdentifierContinue(text), end == text[0] && (end == '+' || end == '-'):
			out = append(out, ' ')
		}
		out, last = append(out, text...), token
	}
}
