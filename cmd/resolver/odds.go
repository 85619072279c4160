package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/big"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
)

// Generated code can roll a rule, but not weigh it. So --odds puts the scene's call to the tablec program.

// weigh tells the exact odds of an expression. label words each of its values, as JSON has it without quotes.
func (p *play) weigh(expression string, label func(value string) string) error {
	args := []string{"odds", expression, "-r", "builtin:" + p.game}
	command := fmt.Sprintf("tablec odds %q -r builtin:%s", expression, p.game)
	tablec, err := findTablec()
	if err != nil {
		return fmt.Errorf("--odds needs the program tablec, beside this one or on the PATH, to run: %s", command)
	}
	answer, err := exec.Command(tablec, append(args, "--json")...).Output()
	if refusal, isRefused := errors.AsType[*exec.ExitError](err); isRefused {
		return fmt.Errorf("tablec gives no odds:\n%s", bytes.TrimSpace(slices.Concat(refusal.Stderr, answer)))
	}
	var odds struct {
		Outcomes []struct {
			Value json.RawMessage
			P     big.Rat
		}
	}
	if err := cmp.Or(err, json.Unmarshal(answer, &odds)); err != nil {
		return err
	}
	p.say("%sFor the exact fractions, run: %s", "The odds:\n"+columns(func(w io.Writer) {
		for i := range odds.Outcomes {
			chance, _ := odds.Outcomes[i].P.Float64()
			fmt.Fprintf(w, "  %s\t%6.2f%%\n", label(strings.Trim(string(odds.Outcomes[i].Value), `"`)), percent*chance)
		}
	}), command)
	return nil
}

func findTablec() (string, error) {
	self, _ := os.Executable()
	if beside, err := exec.LookPath(filepath.Join(filepath.Dir(self), "tablec")); err == nil {
		return beside, nil
	}
	return exec.LookPath("tablec")
}

// callOf writes a call in the rules' language. A generated struct has its fields in the order of the inputs,
// and a record has the name of its type.
func callOf(id string, inputs any) string {
	var args []string
	for _, field := range reflect.ValueOf(inputs).Fields() {
		switch value := field.Interface().(type) {
		case int, bool:
			args = append(args, fmt.Sprint(value))
		case interface{ ID() string }:
			args = append(args, "'"+value.ID()+"'")
		case fmt.Stringer:
			args = append(args, "'"+value.String()+"'")
		default:
			args = append(args, callOf(strings.ToLower(field.Type().Name()), value))
		}
	}
	return id + "(" + strings.Join(args, ", ") + ")"
}

func winnerNamed(a, b, neither string) func(string) string {
	return func(id string) string {
		return cmp.Or(map[string]string{"a": a + " wins", "b": b + " wins"}[id], neither)
	}
}

func damageNamed(amount string) string { return amount + " damage" }
