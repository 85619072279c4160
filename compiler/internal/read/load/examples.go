package load

import (
	"reflect"
	"strconv"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// howToWrite is the hint for a value of the wrong kind: the value mended, if that is plain, or else an example of its key.
func (s *spec) howToWrite(key string, node *tree.Node) string {
	key, isItem := strings.CutPrefix(key, "each of ")
	mended := ""
	_, notANumber := strconv.ParseFloat(node.Text, 64)
	switch word := strings.ToLower(node.Text); {
	case s.kind == reflect.Bool && (word == "true" || word == "yes" || node.Kind == tree.Int && node.Int != 0):
		mended = "true"
	case s.kind == reflect.Bool && (word == "false" || word == "no" || node.Kind == tree.Int):
		mended = "false"
	case node.Kind == tree.String && notANumber == nil && (s.kind == reflect.Float64 || s.kind == reflect.Int && !strings.Contains(word, ".")):
		mended = diag.Cut(node.Text)
	case key == "roll" && node.Kind == tree.Int:
		mended = `"d` + node.String() + `"`
	case len(node.Items) == 1 && node.Items[0].IsScalar() && s.takes(node.Items[0]):
		mended = node.Items[0].Describe()
	case s.kind == reflect.String && node.IsScalar() && exampleOf(key) == "":
		mended = diag.Quote(node.String())
	case s.kind == reflect.Slice && node.IsScalar() && s.elem.takes(node) && !strings.Contains(node.Text, ","):
		mended = "[" + node.Describe() + "]"
	}
	switch {
	case mended != "" && isItem:
		return "write " + mended
	case mended != "":
		return "write " + key + " = " + mended
	case exampleOf(key) != "":
		return "write it like " + key + " = " + exampleOf(key)
	case len(s.oneOf) > 0:
		return "write one of " + diag.Join(s.oneOf, "or") + ", in quotes"
	case s.kind == reflect.Struct && len(s.keys) < 12:
		return "between { and }, give " + diag.Join(s.keys, "or")
	}
	return "write " + s.describe()
}

// exampleOf returns a value that a key may have, or "".
func exampleOf(key string) string {
	return map[string]string{
		"roll": `"2d6"`, "modifier": `{ min = -2, max = 3 }`, "key": `"Weapon"`, "across": `"Terrain"`, "cell": `"int"`, "type": `"int"`,
		"formula": `"level * 2"`, "columns": `["Cost", "Weight"]`, "rows": `[["1-3", "Rain"], ["4-6", "Sun"]]`,
		"entries": `["Rain", { text = "Sun", weight = 4 }]`, "weight": "4", "notes": `{ a = "Only by day." }`,
		"values": `["Light", "Heavy"]`, "color": `"#c0392b"`, "colour": `"#c0392b"`, "accent": `"darkred"`,
		"inputs": `[{ name = "Bonus", type = "int" }]`, "steps": `[["score", "2d6", "Roll 2d6."]]`, "outputs": `["score"]`,
		"for": `[{ name = "Level", type = "int", min = 1, max = 9 }]`, "assert": `"mean(2d6) == 7"`,
		"items": `["weather", "morale"]`, "panels": `[{ title = "Combat", items = ["morale"] }]`, "paper": `"a4"`, "pages": "2", "min_font": "8",
		"extends": `"../rules.toml"`, "allow": `["unreachable"]`, "change": `{ Dagger = { Cost = 3 } }`,
		"add_columns": `[{ name = "Cost", default = 0 }]`, "add_inputs": `[{ name = "Bonus", default = 0 }]`,
		"add_steps": `[["luck", "d6", "Roll a d6."]]`, "add_panels": `[{ title = "Combat", items = ["morale"] }]`,
	}[key]
}
