package play

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/check"
	"github.com/tablec/tablec/compiler/internal/sheet/present"
)

// Past so many lines for one step, or dice on one line, the rest are counted. JSON has every die.
const (
	mostLines = 200
	mostFaces = 200
	// mostRoundLines is how long the story of a loop may grow before its further rounds are only counted.
	mostRoundLines = 2000
)

// narrator tells a roll as a referee would. It is an eval.Witness.
type narrator struct {
	roll  *Roll
	told  int // how many of the roll's dice
	scene     // of the procedure that is running, or of the whole roll
	outer []scene

	lastTable string // the subject of the latest roll on a table
}

type scene struct {
	lines   []string
	pending []event // since the last step
	untold  int     // events past mostLines
	steps   int     // that had a sentence
	worded  bool    // some step of the procedure has one

	depth        int  // of a round, how many loops it is in
	hasRounds    bool // its lines tell of a loop, and are not cut short
	untoldRounds int
	carried      []*model.Input         // of a round, the steps that outlast it
	values       map[string]model.Value // the latest of each input and step; a round shares its procedure's
}

// event is a line about dice or a table. Like events in a row share one line.
type event struct {
	subject string
	details []string
}

func (n *narrator) note(subject, detail string) {
	last := len(n.pending) - 1
	switch {
	case last >= 0 && subject != "" && n.pending[last].subject == subject && len(n.pending[last].details) < mostFaces:
		n.pending[last].details = append(n.pending[last].details, detail)
	case len(n.pending) < mostLines:
		n.pending = append(n.pending, event{subject, []string{detail}})
	default:
		n.untold++
	}
}

func (n *narrator) flush(indent string) {
	for _, e := range n.pending {
		line := strings.Join(e.details, ", ")
		if e.subject != "" {
			line = e.subject + ": " + line
		}
		n.lines = append(n.lines, indent+line)
	}
	if n.untold > 0 {
		n.lines = append(n.lines, fmt.Sprintf("%s… and %d more", indent, n.untold))
	}
	if n.untoldRounds > 0 {
		n.lines = append(n.lines, indent+"… and "+diag.Count(n.untoldRounds, "more round"))
	}
	n.pending, n.untold, n.untoldRounds = nil, 0, 0
}

func number(value int64) string {
	return present.Value(model.IntValue(value), model.Type{Kind: model.Int})
}

func (n *narrator) faces() (faces []string) {
	for _, die := range n.roll.Dice[n.told:min(len(n.roll.Dice), n.told+mostFaces)] {
		faces = append(faces, number(die.Face))
	}
	if len(n.roll.Dice) > n.told+mostFaces {
		faces = append(faces, "…")
	}
	n.told = len(n.roll.Dice)
	return faces
}

func (n *narrator) Threw(e *model.Throw, count int, sum int64) {
	name, faces := dieName(e.Die), n.faces()
	if count != 1 {
		name = strconv.Itoa(count) + name
	}
	if e.Die.Explode {
		name += "!"
	}
	switch kept, highest := e.Keep.Of(count); {
	case kept < count && highest:
		n.note(name, fmt.Sprintf("%s, keeping the highest %d = %s", strings.Join(faces, " "), kept, number(sum)))
	case kept < count:
		n.note(name, fmt.Sprintf("%s, keeping the lowest %d = %s", strings.Join(faces, " "), kept, number(sum)))
	case len(faces) > 1:
		n.note(name, strings.Join(faces, " + ")+" = "+number(sum))
	default:
		n.note(name, number(sum))
	}
}

func (n *narrator) Chanced(sides, successes int, success bool) {
	verdict := " (no)"
	if success {
		verdict = " (yes)"
	}
	n.note(fmt.Sprintf("%d-in-%d", successes, sides), n.faces()[0]+verdict)
}

func (n *narrator) RolledOn(table *model.Table, totals []int64, found model.Value) {
	if table.Across == nil {
		found = table.Rows[found.N].Cells[0].Value
	}
	n.found(table.Title, totals, present.Cell(found, table.Columns[0]))
}

func (n *narrator) Drew(strip *model.Strip, totals []int64, key int) {
	if len(totals) == 0 { // a distinct draw, whose die no throw has told of
		n.note("d"+strconv.Itoa(n.roll.Dice[n.told].Sides)+" among the rows left", n.faces()[0])
	}
	subject := strip.Table.Title
	if strip.Name.Label != "" {
		subject += " (" + strip.Name.Label + ")"
	}
	n.found(subject, totals, present.Cell(strip.Cell(key).Value, strip.Column))
}

func (n *narrator) found(subject string, totals []int64, result string) {
	for _, total := range totals {
		subject += " " + number(total)
	}
	n.note(subject, result)
	n.lastTable = subject
}

func (n *narrator) Entered(procedure *model.Procedure, args []model.Value) {
	heading := withArguments(procedure.Title, procedure, args)
	n.outer, n.scene = append(n.outer, n.scene), scene{lines: []string{heading}, worded: present.IsWorded(procedure), values: map[string]model.Value{}}
	for i, input := range procedure.Inputs {
		n.values[input.ID] = args[i]
	}
}

// withArguments follows a name with the inputs or fields that differ from their defaults.
func withArguments(name string, procedure *model.Procedure, args []model.Value) string {
	var given []string
	for i, input := range procedure.Inputs {
		switch {
		case input.Default != nil && model.Compare(args[i], *input.Default) == 0:
		case input.Type.Kind == model.Record:
			given = append(given, withArguments(input.Label, input.Type.Procedure, args[i].Items()))
		default:
			given = append(given, input.Label+": "+present.Value(args[i], input.Type))
		}
	}
	if given == nil {
		return name
	}
	return name + " (" + strings.Join(given, "; ") + ")"
}

func (n *narrator) BeganRound(loop *model.Loop, round int64) {
	n.outer, n.scene = append(n.outer, n.scene), scene{
		lines: []string{"Round " + number(round)}, worded: n.worded, depth: n.depth + 1, hasRounds: true,
		carried: loop.Body.Inputs[:len(loop.Body.Outputs)], values: n.values,
	}
}

func (n *narrator) Left() {
	inner := n.scene
	n.scene, n.outer = n.outer[len(n.outer)-1], n.outer[:len(n.outer)-1]
	n.hasRounds = n.hasRounds || inner.hasRounds
	switch {
	case inner.hasRounds && len(n.pending) < mostRoundLines:
		for _, line := range inner.lines {
			n.pending = append(n.pending, event{details: []string{line}})
		}
	case inner.depth > 0:
		n.untoldRounds++
	default:
		for _, line := range inner.lines {
			n.note("", line)
		}
	}
}

func (n *narrator) Stepped(step *model.Step, value model.Value) {
	t, sentence := step.Expr.Type(), present.Prose(step.Sentence)
	if model.LoopOf(step) != nil {
		value, t, sentence = value.Items()[model.CountField], model.Type{Kind: model.Int}, present.LoopHeading(step)
	}
	old, renews := n.values[step.ID], slices.ContainsFunc(n.carried, func(in *model.Input) bool { return in.ID == step.ID })
	n.values[step.ID] = value
	changed := renews && model.Compare(old, value) != 0
	if sentence != "" {
		n.steps++
		n.lines = append(n.lines, "  "+present.StepMarker(n.steps, n.depth)+" "+sentence)
	}
	if len(n.pending) == 0 && n.worded && !changed && renews && sentence != "" {
		n.lines = append(n.lines, "     → no change")
		return
	}
	if len(n.pending) == 0 && n.worded && !changed && sentence == "" {
		return // bookkeeping, which the sentences leave out too
	}
	n.flush("     ")
	outcome := present.Value(value, t)
	if renews && t.Kind == model.Record && t.Procedure.IsRecord {
		outcome = changedFields(old, value, t.Procedure)
	}
	n.lines = append(n.lines, "     → "+present.StepName(step)+": "+outcome)
}

func changedFields(old, value model.Value, record *model.Procedure) string {
	var changes []string
	for i, field := range record.Inputs {
		if now := value.Items()[i]; model.Compare(old.Items()[i], now) != 0 {
			changes = append(changes, field.Label+": "+present.Value(now, field.Type))
		}
	}
	return cmp.Or(strings.Join(changes, "; "), "no change")
}

func (n *narrator) finish(query *check.Query) []string {
	_, isThrow := query.Program.Expr.(*model.Throw)
	result := present.Value(n.roll.Value, n.roll.Type)
	if query.Table != nil && len(n.pending) == 2 && n.pending[1].subject == n.lastTable && len(n.pending[0].details)+len(n.pending[1].details) == 2 { // its dice and its row, and nothing nested
		n.pending[1].details = []string{result}
		n.flush("")
		return n.lines
	}
	n.flush("")
	if isThrow && len(n.lines) == 1 {
		return n.lines // the result is there already
	}
	return append(n.lines, "Result: "+result)
}
