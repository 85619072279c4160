package export

import (
	"crypto/sha256"
	"math/big"
	"strconv"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/jsontext"
	"github.com/tablec/tablec/compiler/internal/model"
)

const (
	foundryName = "Foundry"
	// foundryVersion is the release whose shape the files have. Later ones migrate it, and take data without it for very old.
	foundryVersion = "12.331"
	// largestSafe is the last whole number that JavaScript holds exactly.
	largestSafe = 1<<53 - 1
	// mostInKey is how many ranges of a row each of its results repeats. With more, the file would grow as their square.
	mostInKey = 20
)

type foundryTable struct {
	ID          string          `json:"_id"`
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Formula     string          `json:"formula"`
	Replacement bool            `json:"replacement"`
	DisplayRoll bool            `json:"displayRoll"`
	Results     []foundryResult `json:"results"`
	Flags       struct {
		Tablec tableFlags `json:"tablec"`
	} `json:"flags"`
	Stats struct {
		CoreVersion string `json:"coreVersion"`
	} `json:"_stats"`
}

// tableFlags keeps what Foundry has no field for, so that the table can be imported again.
type tableFlags struct {
	ID      string       `json:"id"`
	Roll    string       `json:"roll"`
	Columns []columnFlag `json:"columns"`
}

type columnFlag struct {
	Name string `json:"name"`
	Type string `json:"type"`
}

type foundryResult struct {
	ID         string   `json:"_id"`
	Type       string   `json:"type"`
	Text       string   `json:"text"`
	Collection string   `json:"documentCollection,omitempty"`
	Document   string   `json:"documentId,omitempty"`
	Weight     int64    `json:"weight"`
	Range      [2]int64 `json:"range"`
	Drawn      bool     `json:"drawn"`
	Flags      struct {
		Tablec resultFlags `json:"tablec,omitzero"`
	} `json:"flags"`
}

type resultFlags struct {
	Key string `json:"key"` // where the range is not all of it
}

// Foundry returns a Foundry VTT RollTable, "ID.json", for each table that one roll picks a row of.
func Foundry(book *model.Book, diags *diag.List) map[string][]byte {
	files := map[string][]byte{}
	chances := newDiceOdds()
	tables := rollTables(book)
	draws := safeDraws(tables)
	for _, table := range tables {
		w := foundryWriter{losses{target: foundryName, table: table.Table, item: table.item, diags: diags}, book, chances, draws}
		if !w.isRollTable() {
			continue
		}
		if formula, ranges := w.dice(); ranges != nil {
			files[table.ID+".json"] = jsontext.Indented(w.rollTable(formula, ranges))
		}
	}
	warnOfOtherItems(book, foundryName, func(*model.Table) bool { return false }, diags)
	return files
}

// foundryWriter writes one table.
type foundryWriter struct {
	losses
	book    *model.Book
	chances *diceOdds
	draws   map[[2]string]bool // see safeDraws
}

func (w *foundryWriter) rollTable(formula string, ranges [][]model.Range) foundryTable {
	table := w.table
	out := foundryTable{
		ID: w.idOf(table.ID), Name: table.Title, Description: w.description(),
		Formula: formula, Replacement: true, DisplayRoll: true,
	}
	out.Stats.CoreVersion = foundryVersion
	out.Flags.Tablec = tableFlags{ID: table.ID, Roll: table.Key.Dice.Text}
	for _, column := range table.Columns {
		out.Flags.Tablec.Columns = append(out.Flags.Tablec.Columns, columnFlag{column.Label, typeJSON(column.Type).Type})
	}
	for i, row := range table.Rows {
		result, written := w.result(row), table.Key.Keys[i].Ranges
		for j, r := range ranges[i] {
			switch {
			case len(written) > mostInKey:
				result.Flags.Tablec.Key = spellRanges(written[j])
			case len(written) > 1 || r != written[0]:
				result.Flags.Tablec.Key = spellRanges(written...)
			}
			result.ID = w.idOf(table.ID + " " + spellRanges(written[j]))
			result.Range, result.Weight = [2]int64{r.Low, r.High}, r.High-r.Low+1
			out.Results = append(out.Results, result)
		}
	}
	return out
}

// dice returns the table's formula and, by row, the closed ranges on it; or no ranges if it must be left out.
func (w *foundryWriter) dice() (formula string, ranges [][]model.Range) {
	formula, ok := foundryDice.formula(w.table.Key.Dice)
	if !ok {
		return w.oneDie()
	}
	for _, key := range w.table.Key.Keys {
		closed := make([]model.Range, len(key.Ranges))
		for i, r := range key.Ranges {
			closed[i], ok = w.closed(r, key.Origin)
			if !ok {
				w.warn(key.Origin, "is left out, because its totals are too large")
				return "", nil
			}
		}
		ranges = append(ranges, closed)
	}
	return formula, ranges
}

// closed ends an open range where the dice end.
func (w *foundryWriter) closed(r model.Range, at diag.Origin) (closed model.Range, ok bool) {
	if r.Low == model.NoLow || r.High == model.NoHigh {
		totals, err := w.chances.totals(w.table.Key.Dice)
		if err != nil {
			return r, false
		}
		if r.Low == model.NoLow {
			r.Low = min(totals.Low, r.High)
		}
		if r.High == model.NoHigh {
			r.High = max(totals.High, r.Low)
		}
		w.warn(at, "has its open ranges closed, so a modified roll past the dice's ends may find no result")
	}
	return r, r.Low >= -largestSafe/2 && r.High <= largestSafe/2
}

// oneDie stands in for dice that Foundry lacks, with a face for each of their outcomes.
func (w *foundryWriter) oneDie() (formula string, ranges [][]model.Range) {
	dice := diag.Cut(w.table.Key.Dice.Text)
	weights, total, err := w.chances.KeyWeights(w.table.Key)
	if err != nil || total.Cmp(big.NewInt(1<<32)) > 0 {
		w.warn(nil, "is left out, because no formula there rolls "+dice)
		return "", nil
	}
	ranges = make([][]model.Range, len(weights))
	var faces int64
	for i, weight := range weights {
		if weight.Sign() == 0 {
			w.warn(w.table.Key.Keys[i].Origin, unreachedRows)
			continue
		}
		ranges[i] = []model.Range{{Low: faces + 1, High: faces + weight.Int64()}}
		faces += weight.Int64()
	}
	formula = "1d" + strconv.FormatInt(faces, 10)
	w.warn(nil, "rolls "+formula+" with the same odds, because no formula there rolls "+dice)
	return formula, ranges
}

// idOf returns 16 letters and digits that depend only on the rulebook's name and on the name given.
func (w *foundryWriter) idOf(name string) string {
	const alphabet = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
	sum := sha256.Sum256([]byte(w.book.Name + "\x00" + name))
	id := sum[:16]
	for i, b := range id {
		id[i] = alphabet[int(b)%len(alphabet)]
	}
	return string(id)
}
