// Package ident derives ids from the names that people write, and finds the nearest id to a misspelt one.
package ident

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Of returns the id of a name: NFC, lower case, with "_" for each run of other than letters, marks and
// digits. A sign that starts a word and precedes a digit is spelled out, so "Sword -1" is "sword_minus_1".
func Of(name string) string {
	if isID(name) {
		return name
	}
	name = norm.NFC.String(strings.ToLower(norm.NFC.String(name)))
	var id strings.Builder
	inWord := false
	startWord := func() {
		if !inWord && id.Len() > 0 {
			id.WriteByte('_')
		}
	}
	for at, r := range name {
		if IsWordRune(r) {
			startWord()
			id.WriteRune(r)
			inWord = true
			continue
		}
		_, size := utf8.DecodeRuneInString(name[at:])
		next, _ := utf8.DecodeRuneInString(name[at+size:])
		if sign := signWord(r); sign != "" && !inWord && unicode.IsDigit(next) {
			startWord()
			id.WriteString(sign)
		}
		inWord = false
	}
	return id.String()
}

// IsWordRune reports whether r is kept in an id.
func IsWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) }

func signWord(r rune) string {
	switch r {
	case '+':
		return "plus"
	case '-', '−', '–':
		return "minus"
	}
	return ""
}

func isID(name string) bool {
	for i := range len(name) {
		c := name[i]
		joins := c == '_' && i > 0 && i < len(name)-1 && name[i-1] != '_'
		if !joins && (c < 'a' || c > 'z') && (c < '0' || c > '9') {
			return false
		}
	}
	return true
}

// Title returns the default title for an id: "hit_location" is "Hit location".
func Title(id string) string {
	first, size := utf8.DecodeRuneInString(id)
	if size == 0 {
		return ""
	}
	return string(unicode.ToTitle(first)) + strings.ReplaceAll(strings.ReplaceAll(id[size:], "_", " "), "-", " ")
}

// IsInitialism reports whether a word of an id is written in capitals, as AC and HTK are.
// Generated names depend on it, so the rule is fixed for good.
func IsInitialism(word string) bool {
	return word == "ac" || word == "id" || len(word) <= 3 && strings.Trim(word, "bcdfghjklmnpqrstvwxz") == ""
}
