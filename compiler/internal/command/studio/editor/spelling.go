package editor

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/base/source"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
	"github.com/tablec/tablec/compiler/internal/read/toml"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// A spelling turns what was typed in a field into TOML. It returns "" to take the key out.
type spelling func(typed string) string

// asText keeps the lines of a long text as lines.
func asText(typed string) string {
	isPlain := func(line string) bool {
		return toml.Quote(strings.ReplaceAll(line, `"`, "")) == `"`+strings.ReplaceAll(line, `"`, "")+`"`
	}
	lines := strings.Split(typed, "\n")
	switch {
	case typed == "":
		return ""
	case len(lines) > 1 && !strings.Contains(typed+`"`, `""`) && !slices.ContainsFunc(lines, func(line string) bool { return !isPlain(line) }):
		return `"""` + "\n" + typed + `"""`
	}
	return toml.Quote(typed)
}

// asScalar leaves the quotes off a whole number, true and false, where TOML gives back the very same text.
func asScalar(typed string) string {
	if n, err := strconv.ParseInt(typed, 10, 64); err == nil && strconv.FormatInt(n, 10) == typed || typed == "true" || typed == "false" {
		return typed
	}
	return asText(typed)
}

func asYesOrNo(typed string) string {
	return asScalar(cmp.Or(map[string]string{"yes": "true", "y": "true", "no": "false", "n": "false"}[strings.ToLower(typed)], typed))
}

// asNumber is asScalar for a key that takes decimals too.
func asNumber(typed string) string {
	if n, err := strconv.ParseFloat(typed, 64); err == nil && math.Abs(n) < 1e9 {
		return strconv.FormatFloat(n, 'f', -1, 64)
	}
	return asText(typed)
}

// asLines gives a list with an item for each line.
func asLines(typed string) string {
	if lines := linesOf(typed); len(lines) > 0 {
		return listOf(slice.Map(lines, toml.Quote))
	}
	return ""
}

func linesOf(typed string) []string {
	return strings.FieldsFunc(typed, func(r rune) bool { return r == '\n' })
}

// orEmpty spells a value that must be there, even if nothing was typed.
func orEmpty(text string) string { return cmp.Or(text, `""`) }

// unquoted reads a value that has been spelled.
func unquoted(spelled string) string {
	return toml.Read(&source.File{Text: "v = " + spelled}, &diag.List{}).Get("v").String()
}

func listOf(items []string) string { return "[" + strings.Join(items, ", ") + "]" }

// groupOf spells keys and values by turns, without the keys that have no value.
func groupOf(keysAndValues ...string) string {
	var pairs []string
	for pair := range slices.Chunk(keysAndValues, 2) {
		if pair[1] != "" {
			pairs = append(pairs, toml.Key(pair[0])+" = "+pair[1])
		}
	}
	if pairs == nil {
		return "{}"
	}
	return "{ " + strings.Join(pairs, ", ") + " }"
}

// textOf returns a value as it is shown in a field. Of { name = … } that is the name.
func textOf(node *tree.Node, separator string) string {
	if node != nil && node.Kind == tree.Array {
		return strings.Join(slice.Map(node.Items, func(item *tree.Node) string { return textOf(item, separator) }), separator)
	}
	return decl.NameOf(node).Label.String()
}

// itemsOf returns the items of a list. A single value is a list of one.
func itemsOf(node *tree.Node) []*tree.Node {
	switch {
	case node == nil:
		return nil
	case node.Kind == tree.Array:
		return node.Items
	}
	return []*tree.Node{node}
}

// keyFor returns how a group spells the key that a name matches, or the name if it has none.
func keyFor(group *tree.Node, name string) string {
	if group == nil || group.Get(name) != nil {
		return name
	}
	ranges, notRanges := syntax.ParseRanges(name)
	for _, field := range group.Fields {
		other, otherNotRanges := decl.KeyRanges(field.Key)
		if notRanges == nil && otherNotRanges == nil && slices.Equal(ranges.List, other.List) ||
			notRanges != nil && ident.WithSigns(field.Key.Text) == ident.WithSigns(name) {
			return field.Key.Text
		}
	}
	return name
}

// freeID returns an id for a title that is not taken, and that an expression can name.
func freeID(title, kind string, isTaken func(id string) bool) string {
	const longest = 80
	id := ident.Of(strings.ToValidUTF8(title[:min(len(title), longest)], ""))
	switch start, _ := utf8.DecodeRuneInString(id); {
	case !unicode.IsLetter(start):
		id = strings.TrimSuffix(kind+"_"+id, "_")
	case ident.IsKeyword(id), ident.IsDice(id), ident.IsBuiltinType(id):
		id += "_" + kind
	}
	return numbered(id, "_", isTaken)
}

// numbered returns a name, with a number behind it if it is taken.
func numbered(name, separator string, isTaken func(string) bool) string {
	free := name
	for n := 2; isTaken(free); n++ {
		free = name + separator + strconv.Itoa(n)
	}
	return free
}
