package syntax

import "strings"

// Insert is a {= …} in text.
type Insert struct {
	Extent         // with its braces
	Formula Extent // what stands after the sign
}

// HasInserts reports whether text may have a {= …}.
func HasInserts(text string) bool { return strings.Contains(text, "{=") }

// Inserts finds each {= …} in text, inside other braces too. A brace that is typed twice opens none.
func Inserts(text string) (found []Insert) {
	for at := 0; at+1 < len(text); at++ {
		switch text[at : at+2] {
		case "{{":
			at++
		case "{=":
			length := strings.IndexAny(text[at+2:], "{}")
			if length >= 0 && text[at+2+length] == '}' {
				end := at + 2 + length
				found = append(found, Insert{Extent{at, end + 1}, trimmed(text, Extent{at + 2, end})})
				at = end
			}
		}
	}
	return found
}
