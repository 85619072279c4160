package diag

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

const longestQuoted = 60

// Quote puts a user's text in quotes for a message, and cuts it if it is long.
func Quote(text string) string { return `"` + Cut(text) + `"` }

// Cut shortens a user's text for a message.
func Cut(text string) string {
	if len(text) <= longestQuoted {
		return text
	}
	end := longestQuoted
	for end > 0 && !utf8.RuneStart(text[end]) {
		end--
	}
	return text[:end] + "…"
}

// Join lists words as a sentence would, and counts those past the first dozen.
func Join(words []string, conjunction string) string {
	const most = 12
	if len(words) > most+1 {
		words = append(words[:most:most], strconv.Itoa(len(words)-most)+" more")
	}
	var list strings.Builder
	for i, word := range words {
		if i > 0 && i == len(words)-1 {
			list.WriteString(" " + conjunction + " ")
		} else if i > 0 {
			list.WriteString(", ")
		}
		list.WriteString(Cut(word))
	}
	return list.String()
}

// Count words a number of things: "1 row", "2 rows".
func Count(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return strconv.Itoa(n) + " " + thing + "s"
}
