package load_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/dev/booktest"
	"github.com/tablec/tablec/compiler/internal/model"
)

// These tests hold patches to a model that shares no code with them. A generator decides what a table is to become,
// reading only the table as it was, and writes that wish as a patch with its keys in random order.

type wisher struct {
	*rand.Rand
	serial int
}

func (w *wisher) fresh() int {
	w.serial++
	return w.serial
}

func (w *wisher) shuffled(parts []string, between string) string {
	w.Shuffle(len(parts), func(i, j int) { parts[i], parts[j] = parts[j], parts[i] })
	return strings.Join(parts, between)
}

func (w *wisher) group(parts ...string) string { return "{ " + w.shuffled(parts, ", ") + " }" }

// someCells sets some cells to new numbers, and returns the keys that say so.
func (w *wisher) someCells(cells map[string]int) (keys []string) {
	for _, column := range slices.Sorted(maps.Keys(cells)) {
		if w.IntN(3) == 0 {
			cells[column] = w.fresh()
			keys = append(keys, fmt.Sprintf("%s = %d", column, cells[column]))
		}
	}
	return keys
}

// tryStacks compiles a base under one to three patches, and compares what it holds with what was wished for.
func tryStacks(t *testing.T, base string, start func(*wisher) (next, wanted func() string), spell func(*model.Table) string) {
	for seed := range uint64(300) {
		w := &wisher{Rand: rand.New(rand.NewPCG(seed, 11)), serial: 100}
		next, wanted := start(w)
		texts, story := map[string]string{"0.toml": base}, ""
		for layer := 1; layer <= 3; layer++ {
			name, patch := fmt.Sprintf("%d.toml", layer), next()
			texts[name], story = fmt.Sprintf("[rulebook]\nextends = '%d.toml'\n[patch.it]\n%s", layer-1, patch), story+"\n--\n"+patch
			book, diags := booktest.TryFiles(name, texts)
			if book == nil || diags.Warnings() > 0 {
				t.Fatalf("seed %d:%s\n%s", seed, story, booktest.Describe(diags))
			}
			if got := spell(book.Tables[0]); got != wanted() {
				t.Fatalf("seed %d:%s\n got %s\nwant %s", seed, story, got, wanted())
			}
		}
	}
}

// die is a roll table as the row that each face gives.
type die []*face

type face struct{ cells map[string]int }

func (d die) rows() (rows []*face) {
	for _, row := range d {
		if !slices.Contains(rows, row) {
			rows = append(rows, row)
		}
	}
	return rows
}

func (d die) key(row *face) string {
	var numbers []string
	for i := range d {
		if d[i] == row {
			numbers = append(numbers, fmt.Sprint(i+1))
		}
	}
	return `"` + strings.Join(numbers, ", ") + `"`
}

// deal gives a die of a new size new ranges. Each goes to an old row or to a new one, and the other old rows are removed.
func (w *wisher) deal(old die) (dealt die, patch []string) {
	left := old.rows()
	w.Shuffle(len(left), func(i, j int) { left[i], left[j] = left[j], left[i] })
	var adds, changes, removals []string
	for range 2 + w.IntN(5) {
		low, row := len(dealt)+1, &face{}
		dealt = append(dealt, slices.Repeat(die{row}, 1+w.IntN(3))...)
		key := fmt.Sprintf(`"%d-%d"`, low, len(dealt))
		like := old[w.IntN(len(old))]
		if len(left) == 0 || w.IntN(4) == 0 {
			row.cells = maps.Clone(like.cells)
			adds = append(adds, key+" = "+w.group(append(w.someCells(row.cells), "like = "+old.key(like))...))
			continue
		}
		keys := []string{"key = " + key}
		row.cells = maps.Clone(left[0].cells)
		if w.IntN(4) == 0 {
			row.cells, keys = maps.Clone(like.cells), append(keys, "like = "+old.key(like))
		}
		changes, left = append(changes, old.key(left[0])+" = "+w.group(append(keys, w.someCells(row.cells)...)...)), left[1:]
	}
	for _, row := range left {
		removals = append(removals, old.key(row))
	}
	return dealt, []string{fmt.Sprintf(`roll = "d%d"`, len(dealt)), "add = " + w.group(adds...), "change = " + w.group(changes...), "remove = [" + w.shuffled(removals, ", ") + "]"}
}

// cut adds ranges, changes parts of rows, and changes whole rows.
func (w *wisher) cut(old die) (cut die, patch []string) {
	var adds, changes []string
	cut, parts := slices.Clone(old), map[*face][]*face{}
	own := map[*face][]string{}
	for low := w.IntN(3); low < len(old); low += 1 + w.IntN(3) {
		high, row := min(low+w.IntN(3), len(old)-1), &face{maps.Clone(old[low].cells)}
		own[row] = w.someCells(row.cells)
		entry := fmt.Sprintf(`"%d-%d" = %s`, low+1, high+1, w.group(own[row]...))
		for i := low; i <= high; i++ {
			cut[i] = row
		}
		if isPart := old[low : high+1].rows(); len(isPart) == 1 && old.key(isPart[0]) != cut.key(row) && w.IntN(2) == 0 {
			changes, parts[old[low]] = append(changes, entry), append(parts[old[low]], row)
		} else {
			adds = append(adds, entry)
		}
		low = high
	}
	for _, row := range old.rows() {
		if !slices.Contains(cut, row) {
			continue
		}
		before := maps.Clone(row.cells)
		changes = append(changes, old.key(row)+" = "+w.group(w.someCells(row.cells)...))
		for _, part := range parts[row] { // what is said of a row holds for its parts, unless they say otherwise
			for column, value := range row.cells {
				if part.cells[column] == before[column] {
					part.cells[column] = value
				}
			}
		}
	}
	return cut, []string{"add = " + w.group(adds...), "change = " + w.group(changes...)}
}

func TestRangesArePatchedTogether(t *testing.T) {
	const base = "[table.it]\nroll = 'd8'\ncolumns = ['A', 'B']\nrows = [['1-4', 1, 2], ['5', 3, 4], ['6-8', 5, 6]]"
	start := func(w *wisher) (next, wanted func() string) {
		x, y, z := &face{map[string]int{"a": 1, "b": 2}}, &face{map[string]int{"a": 3, "b": 4}}, &face{map[string]int{"a": 5, "b": 6}}
		table := die{x, x, x, x, y, z, z, z}
		next = func() string {
			var patch []string
			table, patch = []func(die) (die, []string){w.deal, w.cut}[w.IntN(2)](table)
			return w.shuffled(patch, "\n")
		}
		return next, func() (text string) {
			for _, row := range table.rows() {
				text += fmt.Sprintln(table.key(row), row.cells["a"], row.cells["b"])
			}
			return text
		}
	}
	tryStacks(t, base, start, func(table *model.Table) (text string) {
		for i, row := range table.Rows {
			var numbers []string
			for _, r := range table.Key.Keys[i].Ranges {
				for n := r.Low; n <= r.High; n++ {
					numbers = append(numbers, fmt.Sprint(n))
				}
			}
			text += fmt.Sprintln(`"`+strings.Join(numbers, ", ")+`"`, row.Cells[0].Value.N, row.Cells[1].Value.N)
		}
		return text
	})
}

// roster is a table of named rows.
type roster struct {
	columns []string
	rows    []named
}

type named struct {
	name  string
	cells map[string]int
}

func (w *wisher) reshape(old roster) (r roster, patch []string) {
	r.columns = slices.Clone(old.columns)
	source := map[string]string{}
	if w.IntN(2) == 0 {
		column, like := fmt.Sprint("c", w.fresh()), old.columns[w.IntN(len(old.columns))]
		r.columns, source[column] = append(r.columns, column), like
		patch = append(patch, fmt.Sprintf("add_columns = [%s]", w.group("name = '"+column+"'", "like = '"+like+"'")))
	}
	if gone := w.IntN(4); len(r.columns) > 1 && gone < len(old.columns) {
		r.columns, patch = slices.Delete(r.columns, gone, gone+1), append(patch, "remove_columns = '"+old.columns[gone]+"'")
	}
	cellsOf := func(row named) map[string]int {
		cells := map[string]int{}
		for _, column := range r.columns {
			cells[column] = row.cells[column] + row.cells[source[column]] // one of the two is absent
		}
		return cells
	}
	var adds, changes, removals []string
	var kept []named
	for i, row := range old.rows {
		if i > 0 && w.IntN(5) == 0 {
			removals = append(removals, "'"+row.name+"'")
		} else {
			kept = append(kept, row)
		}
	}
	trade := w.Perm(len(kept))
	trades := w.IntN(2) == 0
	for i, row := range kept {
		changed, keys := named{row.name, cellsOf(row)}, []string(nil)
		if trades {
			changed.name = kept[trade[i]].name
		} else if w.IntN(3) == 0 {
			changed.name = fmt.Sprint("N", w.fresh())
		}
		if changed.name != row.name {
			keys = append(keys, "key = '"+changed.name+"'")
		}
		if like := old.rows[w.IntN(len(old.rows))]; w.IntN(4) == 0 {
			changed.cells, keys = cellsOf(like), append(keys, "like = '"+like.name+"'")
		}
		changes, r.rows = append(changes, row.name+" = "+w.group(append(keys, w.someCells(changed.cells)...)...)), append(r.rows, changed)
	}
	for range w.IntN(3) {
		like := old.rows[w.IntN(len(old.rows))]
		added := named{fmt.Sprint("N", w.fresh()), cellsOf(like)}
		adds, r.rows = append(adds, added.name+" = "+w.group(append(w.someCells(added.cells), "like = '"+like.name+"'")...)), append(r.rows, added)
	}
	return r, append(patch, "add = { "+strings.Join(adds, ", ")+" }", "change = "+w.group(changes...), "remove = ["+w.shuffled(removals, ", ")+"]")
}

func TestNamesArePatchedTogether(t *testing.T) {
	const base = "[table.it]\nkey = 'Name'\ncolumns = ['a', 'b']\nrows = [['Ash', 1, 2], ['Elm', 3, 4], ['Oak', 5, 6]]"
	start := func(w *wisher) (next, wanted func() string) {
		table := roster{[]string{"a", "b"}, []named{{"Ash", map[string]int{"a": 1, "b": 2}}, {"Elm", map[string]int{"a": 3, "b": 4}}, {"Oak", map[string]int{"a": 5, "b": 6}}}}
		next = func() string {
			var patch []string
			table, patch = w.reshape(table)
			return w.shuffled(patch, "\n")
		}
		return next, func() (text string) {
			for _, row := range table.rows {
				text += "| " + row.name
				for _, column := range table.columns {
					text += fmt.Sprintf(" %s=%d", column, row.cells[column])
				}
			}
			return text
		}
	}
	tryStacks(t, base, start, func(table *model.Table) (text string) {
		names := table.Key.Type.Enum
		for _, value := range names.Values {
			text += "| " + value.Label
			at, _ := names.Find(strings.ToLower(value.Label)) // as someone would type it
			for i, column := range table.Columns {
				text += fmt.Sprintf(" %s=%d", column.ID, table.Rows[at].Cells[i].Value.N)
			}
		}
		return text
	})
}

func BenchmarkPatchOf10000Rows(b *testing.B) {
	const rows = 10_000
	each := func(format string) string {
		var text strings.Builder
		for i := 1; i <= rows; i++ {
			fmt.Fprintf(&text, format, i, rows+1-i)
		}
		return text.String()
	}
	for _, c := range []struct{ name, table, patch string }{
		{"named", "key = 'Name'\nrows = [" + each("['R%d', %d],\n") + "]", "[patch.it.change]\n" + each("R%d = { result = -%d }\n")},
		{"moved", "roll = 'd10000'\nrows = [" + each("[%d, %d],\n") + "]", "[patch.it.change]\n" + each("%d = { key = %d }\n")},
		{"cut", "roll = 'd10000'\nrows = [['1-10000', 0]]", "[patch.it.add]\n" + each("%d = %d\n")},
		{"entries", "entries = [" + each("'E%[1]d',\n") + "]", "[patch.it.change]\n" + each("E%d = { weight = 2, text = 'F%d' }\n")},
	} {
		texts := map[string]string{"base.toml": "[table.it]\n" + c.table, "house.toml": "[rulebook]\nextends = 'base.toml'\n" + c.patch}
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				if book, diags := booktest.TryFiles("house.toml", texts); book == nil {
					b.Fatal(booktest.Describe(diags))
				}
			}
		})
	}
}
