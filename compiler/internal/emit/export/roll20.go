package export

import (
	"bytes"
	"fmt"
	"math/big"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/inline"
)

const roll20Name = "Roll20"

var roll20Dice = dialect{explode: "!"}

// Roll20 returns the commands with which Roll20's TableExport script makes each table that one roll picks a row of.
func Roll20(book *model.Book, diags *diag.List) []byte {
	var out bytes.Buffer
	chances := newDiceOdds()
	written := map[*model.Table]bool{}
	for _, table := range rollTables(book) {
		w := roll20Writer{losses{target: roll20Name, table: table.Table, item: table.item, diags: diags}}
		if !w.isRollTable() {
			continue
		}
		weights, total, err := chances.KeyWeights(table.Key)
		if err != nil || total.Cmp(big.NewInt(largestSafe)) > 0 {
			w.warn(nil, "is left out, because its dice have too many outcomes to count in weights")
			continue
		}
		w.write(&out, weights)
		written[table.Table] = true
	}
	warnOfOtherItems(book, roll20Name, func(table *model.Table) bool { return written[table] }, diags)
	return out.Bytes()
}

// roll20Writer writes one table.
type roll20Writer struct{ losses }

func (w *roll20Writer) write(out *bytes.Buffer, weights []*big.Int) {
	name := w.table.ID // a name takes no escapes, and an id needs none
	fmt.Fprintf(out, "!import-table --%s --show\n", name)
	for i, row := range w.table.Rows {
		if weights[i].Sign() == 0 { // it would be read as 1
			w.warn(w.table.Key.Keys[i].Origin, unreachedRows)
			continue
		}
		fmt.Fprintf(out, "!import-table-item --%s --%s --%d --\n", name, w.row(row), weights[i])
	}
}

func (w *roll20Writer) row(row model.Row) string {
	var fields []string
	for i, cell := range row.Cells {
		if cell.Value.Kind == model.Empty {
			continue
		}
		column := w.table.Columns[i]
		text := cellText(cell.Value, column, w.spellAt(cell.Origin, cell.Value.Kind == model.DiceKind))
		if len(row.Cells) > 1 {
			text = append(doc.Plain(inline.Label(column.Label)+": "), text...)
		}
		fields = append(fields, w.plain(text, cell.Origin))
	}
	line := strings.TrimSpace(strings.Join(fields, "; "))
	if line == "" {
		return "—"
	}
	return strings.ReplaceAll(strings.ReplaceAll(strings.ReplaceAll(line, "[", "<%%91%%>"), "]", "<%%93%%>"), "--", "<%%-%%>")
}

// plain returns text on one line, with nothing in the user's part of it that Roll20's chat would act on.
func (w *roll20Writer) plain(text doc.Text, at diag.Origin) string {
	var out strings.Builder
	for i, span := range text {
		if span.Bold || span.Italic || span.Code || span.Strike || strings.Contains(span.Text, "\n") {
			w.warn(at, "loses its emphasis and line breaks")
		}
		piece := strings.ReplaceAll(span.Text, "\n", " ")
		if span.Braces != markup {
			piece = w.withoutCommands(piece, at)
		}
		out.WriteString(piece)
		endsLink := span.URL != "" && (i+1 == len(text) || text[i+1].URL != span.URL)
		if endsLink && span.URL != span.Text {
			out.WriteString(" (" + w.withoutCommands(span.URL, at) + ")")
		}
	}
	return out.String()
}

// withoutCommands splits what would start a roll, a query, an attribute or an escape, none of which can be escaped itself.
func (w *roll20Writer) withoutCommands(text string, at diag.Origin) string {
	for _, command := range []string{"[[", "@{", "%{", "?{", "&{", "<%%"} {
		for strings.Contains(text, command) {
			w.warn(at, "gets a space inside "+command+", which would be read as a command")
			text = strings.ReplaceAll(text, command, command[:1]+" "+command[1:])
		}
	}
	return text
}

// spellAt spells references as inline rolls. Dice that are a cell's value are there to be read, and stay text.
func (w *roll20Writer) spellAt(at diag.Origin, isValue bool) spell {
	return func(part model.Part) string {
		if isValue {
			return part.Dice.Text
		}
		if part.Chance != nil {
			w.warn(at, chanceAsText)
			return "(" + part.Chance.S + ": " + w.plain(source("", part.Then, w.spellAt(at, false)).Cell(), at) + ")"
		}
		var table string
		if part.Target != nil {
			table, _ = targetOf(part)
		}
		count, ok := "1", true
		if part.Dice != nil {
			count, ok = roll20Dice.formula(part.Dice)
		}
		if !ok {
			w.warn(at, diceAsText)
			if part.Target == nil {
				return part.Dice.Text
			}
			return part.Dice.Text + " of " + table
		}
		w.warn(at, "has rolls in its text, which only a script such as RecursiveTable makes")
		if part.Target == nil {
			return "[[" + count + "]]"
		}
		if part.Distinct {
			w.warn(at, "may repeat results that should be distinct")
		}
		if strings.Trim(count, "0123456789") != "" {
			count = " [[" + count + "]]"
		}
		return "[[" + count + "t[" + table + "] ]]"
	}
}
