package diff

import (
	"encoding/json"
	"fmt"
	"math/big"
	"strings"

	"github.com/tablec/tablec/compiler/internal/emit/export"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/model/spell"
	"github.com/tablec/tablec/compiler/internal/run/odds"
	"github.com/tablec/tablec/compiler/internal/sheet/present"
)

const arrow = " → "

// shift puts a finding in words.
func (t *oddsComparison) shift(f finding) Shift {
	s := Shift{Inputs: map[string]json.RawMessage{}}
	context, open := []string{t.ID}, "" // open is the record whose fields are being listed
	for i, v := range t.variables {
		if c := v.choices[f.positions[i]]; !c.isDefault {
			s.Inputs[v.input.ID] = export.Value(v.shown(c), v.input.Type)
			record, field := splitID(v.input.ID)
			switch words, last := argumentWords(field, v.input.Type, v.shown(c)), len(context)-1; record {
			case "":
				context = append(context, words)
			case open:
				context[last] = strings.TrimSuffix(context[last], ")") + ", " + words + ")"
			default:
				context = append(context, inWords(record)+" ("+words+")")
			}
			open = record
		}
	}
	s.Text = strings.Join(context, ", ") + ": "
	switch {
	case f.faults.new != nil:
		s.NewFault, s.Text = f.fault(), s.Text+"now fails ("+f.fault()+")"
	case f.faults.old != nil:
		s.OldFault, s.Text = f.fault(), s.Text+"no longer fails ("+f.fault()+")"
	default:
		out := t.outputs[f.output].new
		s.Output, s.Value, s.AtLeast, s.Old, s.New = out.id, export.Value(f.value, f.typ), f.atLeast, f.chances.old, f.chances.new
		if f.atLeast {
			s.OldMean, s.NewMean = f.means().old, f.means().new
		}
		s.Text += strings.TrimSpace(out.words + " " + f.words(out.words != ""))
	}
	return s
}

func argumentWords(id string, t model.Type, v model.Value) string {
	switch {
	case v.Kind == model.Bool && v.IsTrue():
		return inWords(id)
	case v.Kind == model.Bool:
		return "not " + inWords(id)
	case len(v.Items()) > 1:
		return inWords(id) + " (" + present.Value(v, t) + ")"
	}
	return inWords(id) + " " + present.Value(v, t)
}

// words spells what follows the name of the output, if it is named.
func (f finding) words(named bool) string {
	value, chances := shortened(present.Value(f.value, f.typ), longestValue), apart(f.chances, spell.Percent, 100, "%")
	switch {
	case f.atLeast && len(f.dists.old.Outcomes) == 1 && len(f.dists.new.Outcomes) == 1:
		sure := both(f.dists, func(d *odds.Dist) string { return numberWords(d.Outcomes[0].Value) })
		return sure.old + arrow + sure.new
	case f.atLeast && f.means().old.Cmp(f.means().new) == 0:
		return fmt.Sprintf("%s or more %s (mean still %s)", value, chances, twoPlaces(f.means().new))
	case f.atLeast:
		return fmt.Sprintf("%s or more %s (mean %s)", value, chances, apart(f.means(), twoPlaces, 1, ""))
	case f.value.Kind == model.Bool && f.value.IsTrue():
		return chances
	case f.value.Kind == model.Empty:
		return "empty " + chances
	case named && f.value.Kind != model.EnumKind && f.value.Kind != model.DiceKind || !named && f.value.Kind == model.Text:
		return "“" + value + "” " + chances
	}
	return value + " " + chances
}

func twoPlaces(r *big.Rat) string { return places(r, 2) }

func places(r *big.Rat, count int) string {
	return strings.Replace(r.FloatString(count), "-", "−", 1)
}

// apart spells two different numbers as usual or, if they would look alike, times scale and with more decimal places.
func apart(numbers pair[*big.Rat], usual func(*big.Rat) string, scale int64, unit string) string {
	const mostPlaces = 8
	words := both(numbers, usual)
	for count := 2; count <= mostPlaces && !differs(words); count++ {
		words = both(numbers, func(r *big.Rat) string { return places(new(big.Rat).Mul(r, big.NewRat(scale, 1)), count) + unit })
	}
	return words.old + arrow + words.new
}

const (
	longestValue  = 60  // characters of a result
	longestDetail = 240 // characters of either side of a detail
	contextWords  = 4   // on each side of what changed in a long text
)

func shortened(text string, most int) string {
	if letters := []rune(text); len(letters) > most {
		return string(letters[:most-1]) + "…"
	}
	return text
}

// line spells a detail.
func (d Detail) line() string {
	where := shortened(d.Where, 2*longestValue)
	switch {
	case d.Verb == Changed:
		words := withoutCommonEnds(pair[string]{d.Old, d.New})
		return where + ": " + shortened(words.old, longestDetail) + arrow + shortened(words.new, longestDetail)
	case d.New != "":
		return where + " added: " + shortened(d.New, longestDetail)
	case d.Old != "":
		return where + " removed (was " + shortened(d.Old, longestDetail) + ")"
	}
	return where + " " + string(d.Verb)
}

// withoutCommonEnds cuts two long texts down to where they differ.
func withoutCommonEnds(texts pair[string]) pair[string] {
	if len(texts.old)+len(texts.new) <= longestDetail {
		return texts
	}
	words := both(texts, strings.Fields)
	shortest, start, end := min(len(words.old), len(words.new)), 0, 0
	for start < shortest && words.old[start] == words.new[start] {
		start++
	}
	for start+end < shortest && words.old[len(words.old)-1-end] == words.new[len(words.new)-1-end] {
		end++
	}
	return both(words, func(all []string) string {
		from, to := max(start-contextWords, 0), len(all)-max(end-contextWords, 0)
		text := strings.Join(all[from:to], " ")
		if from > 0 {
			text = "… " + text
		}
		if to < len(all) {
			text += " …"
		}
		return text
	})
}
