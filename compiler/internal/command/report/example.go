package report

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/slice"
)

// Example is a roll that shows a failure.
type Example struct {
	Expression string  `json:"expression"`
	Dice       []int64 `json:"dice"`
	Seed       uint64  `json:"seed,omitempty"`
	Command    string  `json:"command"`
}

func exampleOf(e *diag.Example) *Example {
	command := "tablec roll "
	if e.Endless && len(e.Dice) > 0 { // a roll would only ask for more dice
		command = "tablec odds "
	}
	command += ShellWord(e.Expression)
	if e.Rulebook != "" {
		command += " -r " + ShellWord(e.Rulebook)
	}
	if e.Seed != 0 {
		command += fmt.Sprintf(" --seed %d", e.Seed)
	} else if len(e.Dice) > 0 && !e.Endless {
		command += " --dice " + strings.Join(slice.Map(e.Dice, func(face int64) string { return strconv.FormatInt(face, 10) }), ",")
	}
	return &Example{Expression: e.Expression, Dice: append([]int64{}, e.Dice...), Seed: e.Seed, Command: command}
}

// ShellWord quotes a word of a command that the user is told to type.
func ShellWord(word string) string {
	if word != "" && !strings.ContainsAny(word, " \t'\"$&|;<>()*?#!`~") {
		return word
	}
	if !strings.ContainsAny(word, "\"$`!") {
		return `"` + word + `"` // which Windows understands too
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
