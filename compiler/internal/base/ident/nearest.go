package ident

import (
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Longer words are not misspellings, and comparing them is slow.
const longestCompared = 80

// Nearest returns the known name that word was most likely meant to be, or "" if none is close.
func Nearest(word string, known []string) string {
	if len(word) > longestCompared {
		return ""
	}
	word = Of(word)
	length := utf8.RuneCountInString(word)
	best, bestDistance := "", max(1, (length+2)/3)+1
	partial := ""
	for _, name := range known {
		if len(name) > longestCompared {
			continue
		}
		id := Of(name)
		if partial == "" && min(len(word), len(id)) >= 3 && (strings.Contains(id, word) || strings.HasPrefix(word, id)) {
			partial = name
		}
		if gap := utf8.RuneCountInString(id) - length; max(gap, -gap) >= bestDistance {
			continue
		}
		distance := levenshtein.ComputeDistance(word, id)
		if distance == 2 && swapsNeighbours(word, id) {
			distance = 1
		}
		if distance < bestDistance && distance < length {
			best, bestDistance = name, distance
		}
	}
	if best == "" {
		return partial
	}
	return best
}

func swapsNeighbours(a, b string) bool {
	for i := 0; len(a) == len(b) && i+1 < len(a); i++ {
		if a[i] != b[i] {
			return a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:]
		}
	}
	return false
}
