package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
)

// options declares and reads a command's flags. A flag's default is what its target holds when it is declared,
// which is the rulebook's default wherever the target is a procedure's input.
type options struct {
	set      *flag.FlagSet
	declared []option
	required []string
	seen     map[string]bool
}

// option is a flag as the help shows it.
type option struct{ name, placeholder, help string }

func newOptions() *options {
	set := flag.NewFlagSet("", flag.ContinueOnError)
	set.SetOutput(io.Discard)
	return &options{set: set, seen: map[string]bool{}}
}

func (o *options) parse(args []string) error {
	if err := o.set.Parse(args); errors.Is(err, flag.ErrHelp) {
		return err
	} else if err != nil {
		return errors.New(strings.NewReplacer(
			"flag provided but not defined: -", "there is no flag --",
			"flag needs an argument: -", "a value must follow --",
			" for flag -", " for --",
			" for -", " for --",
		).Replace(err.Error()))
	}
	if o.set.NArg() > 0 {
		return fmt.Errorf("%q is no flag; a value with spaces goes in quotes, and a yes-or-no flag takes no value", o.set.Arg(0))
	}
	o.set.Visit(func(f *flag.Flag) { o.seen[f.Name] = true })
	if missing := slices.DeleteFunc(slices.Clone(o.required), o.given); len(missing) > 0 {
		return fmt.Errorf("missing --%s", strings.Join(missing, " and --"))
	}
	return nil
}

func (o *options) given(name string) bool { return o.seen[name] }

// require marks the flag that was declared last.
func (o *options) require() {
	last := &o.declared[len(o.declared)-1]
	first, rest, found := strings.Cut(last.help, "\n")
	last.help = first + " (required)"
	if found {
		last.help += "\n" + rest
	}
	o.required = append(o.required, last.name)
}

func (o *options) value(name, placeholder, help string, set func(string) error) {
	o.declared = append(o.declared, option{name, placeholder, help})
	o.set.Func(name, help, set)
}

func (o *options) toggle(target *bool, name, help string) {
	o.declared = append(o.declared, option{name: name, help: help})
	o.set.BoolVar(target, name, *target, help)
}

func (o *options) number(target *int, name, help string) {
	o.value(name, "N", withDefault(help, *target), func(text string) (err error) {
		*target, err = strconv.Atoi(text)
		if err != nil {
			return errors.New("it must be a whole number")
		}
		return nil
	})
}

func (o *options) text(target *string, name, help string) {
	o.value(name, "TEXT", withDefault(help, *target), func(text string) error {
		*target = strings.TrimSpace(text)
		if *target == "" {
			return errors.New("it must not be empty")
		}
		return nil
	})
}

func (o *options) seed(target *uint64) {
	o.value("seed", "N", "roll the same dice as the last time with this number", func(text string) error {
		if _, err := fmt.Sscanf(text+"\n", "%d\n", target); err != nil {
			return errors.New("it must be a whole number, 0 or more")
		}
		return nil
	})
}

func withDefault[T comparable](help string, value T) string {
	var none T
	if value == none {
		return help
	}
	return fmt.Sprintf("%s (default %v)", help, value)
}

// named is a generated enum.
type named interface {
	comparable
	ID() string
}

// choice declares a flag that takes one value of an enum.
func choice[T named](o *options, target *T, all []T, parse func(string) (T, error), name, help string) {
	o.value(name, "NAME", withDefault(help, (*target).ID())+"\n"+idsOf(all), func(text string) (err error) {
		*target, err = parseChoice(text, all, parse)
		return err
	})
}

// choices declares a flag that takes several values of an enum.
func choices[T named](o *options, target *[]T, all []T, parse func(string) (T, error), name, help string) {
	o.value(name, "LIST", help+", with commas between\n"+idsOf(all), func(text string) error {
		for word := range strings.SplitSeq(text, ",") {
			value, err := parseChoice(word, all, parse)
			if err != nil {
				return err
			}
			*target = append(*target, value)
		}
		return nil
	})
}

func parseChoice[T named](text string, all []T, parse func(string) (T, error)) (T, error) {
	value, err := parse(text)
	if err != nil {
		return value, errors.New("choose from " + idsOf(all))
	}
	return value, nil
}

func idsOf[T named](all []T) string {
	ids := make([]string, len(all))
	for i, value := range all {
		ids[i] = value.ID()
	}
	return strings.Join(ids, ", ")
}
