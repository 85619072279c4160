package golang

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tablec/tablec/compiler/internal/model"
)

const commentWidth = 100

// docComment wraps paragraphs as a comment, and leaves out the empty ones.
func docComment(paragraphs ...string) string {
	var comment strings.Builder
	for _, paragraph := range paragraphs {
		words := strings.Fields(commentText(paragraph))
		if len(words) == 0 {
			continue
		}
		if comment.Len() > 0 {
			comment.WriteString("//\n")
		}
		comment.WriteString("//")
		width := 0
		for _, word := range words {
			length := 1 + utf8.RuneCountInString(word)
			if width > 0 && width+length > commentWidth {
				comment.WriteString("\n//")
				width = 0
			}
			comment.WriteString(" " + word)
			width += length
		}
		comment.WriteByte('\n')
	}
	return comment.String()
}

// commentText makes text safe on one line of a comment: nothing unprintable, and nothing that tools take for a build tag.
func commentText(text string) string {
	text = strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return ' '
		}
		return r
	}, text)
	return strings.ReplaceAll(strings.ReplaceAll(text, "+build", "+ build"), "go:build", "go: build")
}

// itemDoc is the comment on an item's main declaration: the opening, and then the item's own text.
func itemDoc(opening string, item *model.Item) string {
	paragraphs := append([]string{sentence(opening)}, strings.Split(proseText(item.Text), "\n\n")...)
	for _, assumed := range item.Assumed {
		paragraphs = append(paragraphs, labelled("Assumed", proseText(assumed)))
	}
	return docComment(paragraphs...)
}

// proseText returns text with the titles of the items that its braces name.
func proseText(prose model.Prose) string {
	if prose.Parts == nil {
		return prose.Source
	}
	var text strings.Builder
	for _, part := range prose.Parts {
		text.WriteString(part.Literal + part.Words)
		if part.Words != "" {
			continue
		}
		if part.Dice != nil {
			text.WriteString(part.Dice.Text)
		}
		if part.Dice != nil && part.Target != nil {
			text.WriteString(" of ")
		}
		if part.Target != nil {
			text.WriteString(`"` + part.Target.Head().Title + `"`)
		}
	}
	return text.String()
}

// sentence ends text with a full stop, unless it has an ending.
func sentence(text string) string {
	if text = strings.TrimSpace(text); strings.TrimRight(text, ".!?") == text {
		return text + "."
	}
	return text
}

func labelled(label, text string) string {
	if text == "" {
		return ""
	}
	return sentence(label + ": " + text)
}

// remarks is a comment for the end of a line, of the notes that are not empty.
func remarks(notes ...string) string {
	var kept []string
	for _, note := range notes {
		if note = strings.TrimSpace(commentText(note)); note != "" {
			kept = append(kept, note)
		}
	}
	if kept == nil {
		return ""
	}
	return " // " + strings.Join(kept, "; ")
}

func prefixed(prefix, text string) string {
	if text == "" {
		return ""
	}
	return prefix + text
}

// theTable names a table in a sentence.
func theTable(t *model.Table) string { return `the table "` + t.Title + `"` }
