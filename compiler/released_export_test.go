package compiler_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// wording is the fields of an export in which a built-in may be reworded or rearranged without changing a result.
var wording = []string{"text", "value", "assumed", "assert", "formula", "sheets", "order"}

// compareJSON holds that all of before is in after, which may have more fields and more items.
func compareJSON(t *testing.T, at string, before, after json.RawMessage, mayReword bool) {
	var oldFields, newFields map[string]json.RawMessage
	var oldItems, newItems []json.RawMessage
	switch {
	case json.Unmarshal(before, &oldFields) == nil && oldFields != nil && json.Unmarshal(after, &newFields) == nil:
		for name, value := range oldFields {
			if !mayReword || !slices.Contains(wording, name) {
				compareJSON(t, at+"."+name, value, newFields[name], mayReword)
			}
		}
	case json.Unmarshal(before, &oldItems) == nil && oldItems != nil && json.Unmarshal(after, &newItems) == nil:
		for i, item := range oldItems {
			id := idOf(item)
			if id != "" {
				i = slices.IndexFunc(newItems, func(other json.RawMessage) bool { return idOf(other) == id })
			}
			switch {
			case slices.Contains(corrected, id):
			case i < 0 || i >= len(newItems):
				t.Errorf("%s has lost %.200s", at, item)
			default:
				compareJSON(t, fmt.Sprintf("%s[%d %s]", at, i, id), item, newItems[i], mayReword)
			}
		}
	case !bytes.Equal(before, after):
		t.Errorf("%s was %.200s, and is %.200s", at, before, after)
	}
}

func idOf(item json.RawMessage) string {
	var named struct{ ID string }
	json.Unmarshal(item, &named)
	return named.ID
}

// exportedBook is as much of a JSON export as tells what can be rolled.
type exportedBook struct {
	Enums []struct {
		ID     string
		Values []struct{ ID string }
	}
	Tables []struct {
		ID          string
		Key, Across *struct{ Kind string }
	}
	Procedures []struct {
		ID     string
		Inputs []exportedInput
	}
}

type exportedInput struct {
	Type, Enum string
	Many       bool
	Min, Max   json.RawMessage
}

// questionsAbout returns commands that roll every table and procedure of an export with seeds, and ask their odds.
func questionsAbout(t *testing.T, export []byte) (questions [][]string) {
	var book exportedBook
	if err := json.Unmarshal(export, &book); err != nil {
		t.Fatal(err)
	}
	r := rand.New(rand.NewPCG(1, 0))
	roll := func(expr string) {
		questions = append(questions, []string{"roll", expr, "--times", "25", "--seed", fmt.Sprint(r.Uint64())})
	}
	for _, table := range book.Tables {
		if table.Key.Kind == "roll" && (table.Across == nil || table.Across.Kind == "roll") {
			roll(table.ID)
		}
	}
	for _, procedure := range book.Procedures {
		if slices.Contains(corrected, procedure.ID) {
			continue
		}
		var args []string
		for _, input := range procedure.Inputs {
			args = append(args, book.randomArgument(input, r))
		}
		call := procedure.ID + "(" + strings.Join(args, ", ") + ")"
		roll(call)
		questions = append(questions, []string{"odds", call})
	}
	return questions
}

func (b *exportedBook) randomArgument(input exportedInput, r *rand.Rand) string {
	low, err := strconv.Atoi(string(input.Min))
	if err != nil {
		low = 1
	}
	high, err := strconv.Atoi(string(input.Max))
	if err != nil {
		high = low + 9
	}
	value := strconv.Itoa(high - r.IntN(max(high-low, 0)+1))
	if input.Type == "bool" {
		value = strconv.FormatBool(r.IntN(2) == 1)
	}
	for _, enum := range b.Enums {
		if enum.ID == input.Enum {
			value = "'" + enum.Values[r.IntN(len(enum.Values))].ID + "'"
		}
	}
	if input.Many {
		return "[" + value + "]"
	}
	return value
}
