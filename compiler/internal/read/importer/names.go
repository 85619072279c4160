package importer

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/importer/infer"
)

// naming is a title and the id that goes with it.
type naming struct{ title, id string }

// nameTables gives each table its own id. Tables with one title are told apart by their
// headings, their first column or their file, or else by a number.
func nameTables(tables []*infer.Table, taken idSet) []naming {
	names := make([]naming, len(tables))
	for i, t := range tables {
		if id := ident.Of(t.ID); id != "" && taken[id] == 0 && id == tableID(id) {
			names[i] = naming{t.Title, taken.claim(id)}
		}
	}
	for _, minor := range []bool{false, true} {
		for round, title := range []func(*infer.Table) string{plainTitle, underParent(1), withColumn, underParent(2), underFile, plainTitle} {
			wanted, uses := make([]string, len(tables)), map[string]int{}
			for i, t := range tables {
				if names[i].id == "" && t.Minor == minor {
					wanted[i] = tableID(title(t))
					uses[wanted[i]]++
				}
			}
			for i, id := range wanted {
				if id != "" && (uses[id] == 1 && taken[id] == 0 || round == 5) {
					names[i] = naming{title(tables[i]), taken.claim(id)}
				}
			}
		}
	}
	return names
}

func plainTitle(t *infer.Table) string {
	if part, ok := strings.CutPrefix(t.Title, t.Fallback); ok && (part == "" || part[0] == ':') {
		return readable(t.Fallback) + part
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
	if len(t.Columns) == 0 || t.Key.Kind == 0 || t.Key.Kind == model.Plain && len(t.Columns) == 1 || t.Columns[0].Plain == "" || strings.EqualFold(t.Columns[0].Plain, "result") {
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
