package golang

import (
	"go/token"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"
	"text/template"

	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/templates/gocode"
)

// templates are the files of package gocode, each named by its path.
var templates = sync.OnceValue(func() *template.Template {
	all := template.New("")
	err := fs.WalkDir(gocode.Files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := gocode.Files.ReadFile(name)
		if err == nil {
			_, err = all.New(name).Parse(string(text))
		}
		return err
	})
	return template.Must(all, err)
})

func execute[Data any](name string, data Data) string {
	var text strings.Builder
	if err := templates().ExecuteTemplate(&text, name, data); err != nil {
		panic("golang: " + err.Error())
	}
	return text.String()
}

// supportFacts is what support code is told of the format and of the rulebook.
type supportFacts struct {
	MaxDice, MaxSides, MaxFace, MaxExplosions, MaxTextDepth, RollSteps   int64
	NumberCost, ThrowCost, BonusCost                                     int64
	DivisionByZero, NumberTooLarge, OverBudget, TextTooDeep, TooManyDice string
	BelowMin, AboveMax                                                   string
	LongestDice                                                          int
	HasSpecialDice, HasRiskyDice, ByID                                   bool
}

// snippet is a declaration of support code.
type snippet struct {
	name string // with a dot first, for a method
	// wantedBy is the name whose use brings the snippet in: its own, or its type's.
	wantedBy string
	text     string
}

func supportSnippets(hasSpecialDice, hasRiskyDice, byID bool) (snippets []snippet) {
	facts := supportFacts{
		model.MaxDice, model.MaxSides, model.MaxFace, model.MaxExplosions, model.MaxTextDepth, model.RollSteps,
		numberCost, throwCost, bonusCost,
		model.DivisionByZero, model.NumberTooLarge, model.OverBudget, model.TextTooDeep, model.TooManyDice,
		model.BelowMin, model.AboveMax,
		longestDice, hasSpecialDice, hasRiskyDice, byID,
	}
	for _, topic := range []string{"roll", "error", "observe", "dice", "notation", "fraction", "bigfraction", "table", "listing", "list", "mixed", "enum", "number", "expand"} {
		snippets = append(snippets, splitSnippets(execute(path.Join("support", topic+".tmpl"), facts))...)
	}
	return snippets
}

func splitSnippets(file string) (snippets []snippet) {
	for text := range strings.SplitSeq(strings.TrimPrefix(file, "// "), "\n\n// ") {
		name, _, _ := strings.Cut(text, " ")
		s := snippet{name: name, text: "\n// " + text + "\n"}
		if strings.Contains(text, ") "+name+"(") {
			s.name = "." + name
		}
		s.wantedBy = s.name
		if token.IsExported(name) && len(snippets) > 0 {
			s.wantedBy = snippets[0].name
		}
		snippets = append(snippets, s)
	}
	return snippets
}

// supportNames lists the names that support code may declare, but for yieldingNames.
var supportNames = sync.OnceValue(func() []string {
	names := []string{specialDiceName, textTablesName, bracedTextsName}
	for _, s := range supportSnippets(true, true, true) {
		if !slices.Contains(yieldingNames(), s.name) {
			names = append(names, s.name)
		}
	}
	return names
})

// supportSource returns the support code that the other files use, directly or not.
func (g *generator) supportSource(users []string) string {
	snippets := supportSnippets(len(g.dice.special) > 0, g.dice.hasRisky, g.options.EncodeByID)
	for _, name := range yieldingNames() {
		for i, s := range snippets {
			if given := g.names.yielded[name]; given != name {
				snippets[i] = snippet{s.name, renamed(s.wantedBy, name, given), renamed(s.text, name, given)}
			}
		}
	}
	snippets = append(snippets, g.specialDiceSnippets()...)
	waiting := map[string][]string{}
	for _, s := range snippets {
		waiting[s.wantedBy] = append(waiting[s.wantedBy], s.text)
	}
	users = append(users, "Roller "+g.names.yielded["RuleError"])
	for i := 0; i < len(users); i++ {
		for at, name := range identifiers(users[i]) {
			if texts, found := waiting[name]; found && !isFieldName(users[i], at, name) {
				users = append(users, texts...)
				delete(waiting, name)
			}
		}
	}
	var out source
	for _, s := range snippets {
		if waiting[s.wantedBy] == nil {
			out.WriteString(s.text)
		}
	}
	return out.String()
}

// isFieldName reports whether a name, such as Dice, is a field being declared or set and not the type.
func isFieldName(text string, at int, name string) bool {
	before, after := text[:at], text[at+len(name):]
	return token.IsExported(name) && (strings.HasPrefix(after, ":") || strings.HasSuffix(before, "\n") && strings.HasPrefix(after, " "))
}

// yieldingNames are the exported names of support code that the first release left free. Such a name gives way to one from the rulebook.
func yieldingNames() []string {
	return []string{"RuleError", "ErrBadInput", "ErrBadRoller", "ErrRefused", "ErrNoRow", "ErrNoValue", "ErrDivisionByZero", "ErrOverflow",
		"ErrBadDice", "ErrLimit", "ObservedStep", "ObservedDie", "ListedRow", "DrawnRow", "Mixed", "ExpandText"}
}
