package present

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/language"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/inline"
)

// Speller puts the values and the text of a rulebook into words. The zero Speller writes English, and has no pictures.
type Speller struct {
	language *language.Language
	pictures model.Pictures
	origin   diag.Origin // of the text in hand, from whose file its pictures are named
}

// SpellerOf returns the speller for a rulebook's own language.
func SpellerOf(book *model.Book) Speller {
	return Speller{language: book.Language, pictures: book.Pictures}
}

// at returns the speller for the text that was written at an origin.
func (s Speller) at(origin diag.Origin) Speller {
	s.origin = origin
	return s
}

// Value spells any value as plain text, in English.
func Value(v model.Value, t model.Type) string { return Speller{}.Value(v, t) }

// Cell spells a value of a column as plain text, in English.
func Cell(v model.Value, c *model.Column) string { return Speller{}.Cell(v, c) }

// Key spells the key at a position on an axis, in English.
func Key(axis *model.Axis, i int) string { return Speller{}.Key(axis, i) }

// Dice spells dice in English.
func Dice(d *model.Dice) string { return Speller{}.Dice(d) }

// Prose returns a sentence as plain text, with its references in English words.
func Prose(p model.Prose) string { return Speller{}.Prose(p) }

// word returns one of the language's words, with its blanks filled from pairs of a name and a text.
func (s Speller) word(key string, fill ...string) string {
	return inline.Label(s.language.Word(key, fill...))
}

// blanks is the styled text for each blank of a word.
type blanks map[string]doc.Text

// phrase is word for blanks that take styled text.
func (s Speller) phrase(key string, fill blanks) (text doc.Text) {
	for own, blank := range language.Pieces(s.word(key)) {
		text = slices.Concat(text, doc.Plain(own), fill[blank])
	}
	return text
}

// stockName translates a name that tablec gives, such as "Result", and leaves any other as it is.
func (s Speller) stockName(name string, keys ...string) string {
	for _, key := range keys {
		if name == (Speller{}).word(key) {
			return s.word(key)
		}
	}
	return name
}

func capitalized(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToTitle(first)) + text[size:]
}
