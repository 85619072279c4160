// Package language has the words that tablec prints on a sheet, one file for each language, and reads that language's
// dice, ranges and numbers by respelling them in English.
package language

import (
	"embed"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/BurntSushi/toml"
)

//go:embed words/*.toml
var files embed.FS

// Language is a language, with any words that a rulebook puts in place of its own. The nil Language is English.
type Language struct {
	code    string
	words   map[string]string
	typed   map[string][]string
	reading func() *reading
}

// Codes lists the languages.
func Codes() (codes []string) {
	entries, _ := files.ReadDir("words")
	for _, entry := range entries {
		codes = append(codes, strings.TrimSuffix(entry.Name(), ".toml"))
	}
	return codes
}

// Named returns the language with a code such as "de" or "pt-BR".
func Named(code string) (l *Language, known bool) {
	code, _, _ = strings.Cut(strings.ReplaceAll(strings.ToLower(strings.TrimSpace(code)), "_", "-"), "-")
	if code == "en" || !slices.Contains(Codes(), code) {
		return nil, code == "en"
	}
	return load(code), true
}

var english = sync.OnceValue(func() *Language { return load("en") })

func load(code string) *Language {
	var file struct {
		Words map[string]string
		Typed map[string][]string
	}
	if _, err := toml.DecodeFS(files, "words/"+code+".toml", &file); err != nil {
		panic(err) // a test reads every file
	}
	return newLanguage(code, file.Words, file.Typed)
}

func newLanguage(code string, words map[string]string, typed map[string][]string) *Language {
	l := &Language{code: code, words: words, typed: typed}
	l.reading = sync.OnceValue(l.newReading)
	return l
}

func (l *Language) orEnglish() *Language {
	if l == nil {
		return english()
	}
	return l
}

// With returns the language with other words in place of some of its own. Those that they replace can still be typed.
func (l *Language) With(words map[string]string) *Language {
	l = l.orEnglish()
	all, typed := maps.Clone(l.words), map[string][]string{}
	maps.Copy(typed, l.typed)
	for key, word := range words {
		all[key], typed[key] = word, append(slices.Clip(typed[key]), all[key])
	}
	return newLanguage(l.code, all, typed)
}

// Code returns the language's code.
func (l *Language) Code() string { return l.orEnglish().code }

// Keys lists the keys of the words.
func Keys() []string { return slices.Sorted(maps.Keys(english().words)) }

var blank = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{[^{}]*\}`) })

// Blanks lists the blanks in a word, such as "{n}", sorted.
func Blanks(word string) []string {
	return slices.Compact(slices.Sorted(slices.Values(blank().FindAllString(word, -1))))
}

// Word returns the word with a key. Its blanks are filled from pairs of a name and a text: Word("or_less", "n", "3").
func (l *Language) Word(key string, fill ...string) string {
	word, known := l.orEnglish().words[key]
	if !known {
		panic("language: no word " + key)
	}
	if len(fill) == 0 {
		return word
	}
	var filled strings.Builder
	for text, name := range Pieces(word) {
		filled.WriteString(text)
		for i := 0; i < len(fill); i += 2 {
			if fill[i] == name {
				filled.WriteString(fill[i+1])
			}
		}
	}
	return filled.String()
}

// Pieces yields each run of a word's own text, with the name of the blank after it, or "" at the end.
func Pieces(word string) func(yield func(text, name string) bool) {
	return func(yield func(string, string) bool) {
		for word != "" {
			text, rest, _ := strings.Cut(word, "{")
			name, after, _ := strings.Cut(rest, "}")
			if !yield(text, name) {
				return
			}
			word = after
		}
	}
}
