package load

import (
	"slices"
	"strings"
	"unicode"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/language"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// push puts a rulebook on top of those that it extends, and has all its text read in its language.
func (s *Stack) push(top *layer, diags *diag.List) {
	if len(s.layers) > 0 {
		top.language = s.layers[len(s.layers)-1].language
	}
	top.language = languageOf(top.manifest, top.language, diags)
	top.manifest.SetLanguage(top.language)
	for _, section := range top.sections {
		section.body.SetLanguage(top.language)
	}
	for _, value := range top.values {
		value.Value.SetLanguage(top.language)
	}
	s.layers = append(s.layers, top)
}

// languageOf returns the language that a [rulebook] asks for, with its own words. Where it names none, it has its base's.
func languageOf(manifest *tree.Node, base *language.Language, diags *diag.List) *language.Language {
	chosen := base
	if code := manifest.Get("language"); code != nil && code.Kind == tree.String {
		named, known := language.Named(code.Text)
		if !known {
			diags.Errorf(diag.UnknownName, code, "tablec has no words in the language %s", code.Describe()).
				WithHint(`it has %s; for another, take the nearest and give your own words, as in words = { yes = "Ja", die = "T" }`, diag.Join(language.Codes(), "and"))
		}
		if named.Code() != base.Code() {
			chosen = named
		}
	}
	written := manifest.Get("words")
	if written == nil {
		return chosen
	}
	words := map[string]string{}
	for _, field := range written.Fields {
		if isSoundWord(field, chosen, diags) {
			words[field.Key.Text] = field.Value.Text
		}
	}
	return chosen.With(words)
}

func isSoundWord(word tree.Field, l *language.Language, diags *diag.List) bool {
	key, text := word.Key.Text, word.Value
	switch {
	case !slices.Contains(language.Keys(), key):
		diags.Suggest(diags.Errorf(diag.UnknownKey, word.Key, "tablec prints no word called %s", word.Key.Describe()), key, "the words are", language.Keys)
	case text.Kind != tree.String || strings.TrimSpace(text.Text) == "" && key != "thousands" || text.Text == "" || strings.ContainsFunc(text.Text, unicode.IsControl):
		diags.Errorf(diag.Type, text, "a word is one line of text in quotes").WithHint("it is now %s", diag.Quote(l.Word(key)))
	case !slices.Equal(language.Blanks(text.Text), language.Blanks(l.Word(key))) || strings.Count(text.Text, "{") != len(language.Blanks(text.Text)):
		diags.Errorf(diag.Type, text, "this needs the same blanks in { } as the word that it replaces, each once").WithHint("that is %s", diag.Quote(l.Word(key)))
	default:
		return true
	}
	return false
}
