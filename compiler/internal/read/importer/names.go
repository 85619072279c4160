package importer

import (
	"cmp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/read/importer/infer"
)

// naming is a title and the id that goes with it.
type naming struct{ title, id string }

// nameTables gives each table its own id. Tables with one title are told apart by their
// headings, their first column or their file, or else by a number.
func nameTables(tables []*infer.Table) []naming {
	names := make([]naming, len(tables))
	taken := idSet{}
	for i, t := range tables {
		if id := ident.Of(t.ID); id != "" && taken[id] == 0 && id == tableID(id) {
			names[i] = naming{t.Title, taken.claim(id)}
		}
	}
	for _, title := range []func(*infer.Table) string{plainTitle, underParent(1), withColumn, underParent(2), underFile} {
		uses := map[string]int{}
		for i, t := range tables {
			if names[i].id == "" {
				uses[tableID(title(t))]++
			}
		}
		for i, t := range tables {
			if id := tableID(title(t)); names[i].id == "" && uses[id] == 1 && taken[id] == 0 {
				names[i] = naming{title(t), taken.claim(id)}
			}
		}
	}
	for i, t := range tables {
		if names[i].id == "" {
			names[i] = naming{plainTitle(t), taken.claim(tableID(t.Title))}
		}
	}
	return names
}

func plainTitle(t *infer.Table) string {
	if t.Title == t.Fallback {
		return readable(t.Title)
	}
	return t.Title
}

// readable makes a title of a file's name.
func readable(name string) string {
	if strings.Contains(name, " ") {
		return name
	}
	return ident.Title(strings.ReplaceAll(name, "-", "_"))
}

func underParent(up int) func(*infer.Table) string {
	return func(t *infer.Table) string {
		if len(t.Parents) <= up { // the first is the file
			return plainTitle(t)
		}
		return strings.Join(t.Parents[len(t.Parents)-up:], ": ") + ": " + t.Title
	}
}

func underFile(t *infer.Table) string {
	if len(t.Parents) == 0 {
		return plainTitle(t)
	}
	return readable(t.Parents[0]) + ": " + t.Title
}

func withColumn(t *infer.Table) string {
	if len(t.Columns) == 0 || t.Columns[0].Plain == "" || strings.EqualFold(t.Columns[0].Plain, "result") {
		return plainTitle(t)
	}
	return plainTitle(t) + ": " + t.Columns[0].Plain
}

// longestID keeps an id fit to be the name of an exported file.
const longestID = 80

// tableID returns an id that an item may have, and that an expression can name.
func tableID(title string) string {
	id := ident.Of(title)
	if len(id) > longestID {
		id = ident.Of(strings.ToValidUTF8(id[:longestID], ""))
	}
	switch first, _ := utf8.DecodeRuneInString(id); {
	case id == "":
		return "table"
	case !unicode.IsLetter(first):
		return "table_" + id
	case ident.IsKeyword(id), ident.IsDice(id), ident.IsBuiltinType(id), id == "reference":
		return id + "_table"
	}
	return id
}

// idSet holds the ids in use, each with the last number that was tried after it.
type idSet map[string]int

// claim returns id, or else id with the next free number.
func (s idSet) claim(id string) string {
	free := id
	for s[free] > 0 {
		s[id]++
		free = id + "_" + strconv.Itoa(s[id])
	}
	s[free] = 1
	return free
}

// claimName returns the id that a name must be given, or "" if its own will do.
func (s idSet) claimName(name, otherwise string) string {
	own := ident.Of(name)
	if id := s.claim(cmp.Or(own, otherwise)); id != own {
		return id
	}
	return ""
}
