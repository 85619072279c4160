package tree

import (
	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/language"
)

// Each file is read in the language of its own rulebook, so that house rules in German leave an English "1,500" as it is.

// SetLanguage sets the language of all the nodes of the Document that n is from.
func (n *Node) SetLanguage(l *language.Language) {
	if n == nil {
		return
	}
	if d, ok := n.at.(*Document); ok {
		d.language = l
	}
}

// Spoken is an origin of text that was typed in some language, outside any file of a rulebook.
type Spoken struct {
	diag.StringOrigin
	Language *language.Language
}

// LanguageOf returns the language of what was written at an origin.
func LanguageOf(origin diag.Origin) *language.Language {
	for {
		switch from := origin.(type) {
		case nil:
			return nil
		case *Document:
			return from.language
		case *Place:
			return from.document.language
		case Spoken:
			return from.Language
		case *Node:
			if from == nil {
				return nil
			}
			origin = from.at
		default:
			origin = diag.Unwrap(origin)
		}
	}
}

// English is String, with a number, a chance, dice, yes or no respelled in English.
func (n *Node) English() string {
	if n == nil || n.Kind != String {
		return n.String()
	}
	return LanguageOf(n).Read(n.Text)
}

// EnglishRanges is English for a key that is ranges, in which a comma parts two numbers.
func (n *Node) EnglishRanges() string {
	if n == nil || n.Kind != String {
		return n.String()
	}
	return LanguageOf(n).ReadRanges(n.Text)
}
