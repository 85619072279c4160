package editor

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/command/edit"
)

func TestAChangeOnDiskIsTakenInOrIsAConflict(t *testing.T) {
	d := newDesk(t, camp)
	request := Request{Subject: "weather", Revision: d.now().Revision("weather"), Actions: []Action{cell(0, 1, "Hail")}}
	theirs := replaced(t, camp, "'Fog'", "'Fug'") // of the same size, and perhaps in the same instant
	d.put(theirs)
	if outcome := d.send(request); !outcome.Conflict || !strings.Contains(outcome.Theirs, "Fug") {
		t.Errorf("got %+v", outcome)
	}
	d.expect(theirs)

	elsewhere := replaced(t, camp, "Two by two", "Alone")
	d.put(elsewhere)
	d.send(request)
	d.expect(replaced(t, elsewhere, "Rain", "Hail"))
}

func TestAChangeDuringASaveIsNotOverwritten(t *testing.T) {
	d := newDesk(t, camp)
	theirs := replaced(t, camp, "Two by two", "Alone")
	d.save = func(path string, was, data []byte) error {
		d.put(theirs)
		return plainSave(path, was, data)
	}
	d.do("weather", cell(0, 1, "Hail"))
	d.expect(replaced(t, theirs, "Rain", "Hail"))
}

func TestAnEditOfTwoFilesIsSavedInBothOrNeither(t *testing.T) {
	d := newDesk(t, "[sheet.s]\nitems = []\n")
	manifest := filepath.Join(d.folder, "rulebook.toml")
	os.WriteFile(manifest, []byte("[rulebook]\n"), 0o666)
	d.Rulebook = New(d.from, d.folder, d.folder, func(path string, was, data []byte) error {
		if path == d.file {
			return errors.New("the disk is full")
		}
		return plainSave(path, was, data)
	})
	_, err := d.Edit(Request{Actions: []Action{{Do: "create", Subject: "s", Key: "note", Text: "N"}}})
	if kept, _ := os.ReadFile(manifest); err == nil || string(kept) != "[rulebook]\n" {
		t.Errorf("got %v, and %q", err, kept)
	}
}

func TestEachKeystrokeTakesThePlaceOfTheOneBefore(t *testing.T) {
	d := newDesk(t, camp)
	var last Outcome
	for _, typed := range []string{"F", "Fo", "Fog"} {
		last = d.send(Request{Subject: "weather", Revision: last.Revision, Amend: last.Undo, Actions: []Action{cell(1, 1, typed)}})
	}
	d.expect(camp) // with its single quotes
}

func TestTheViewFollowsAnIDAsItIsTyped(t *testing.T) {
	d := newDesk(t, "[note.a]\n\n[note.z]\n")
	last := Outcome{Subject: "a"}
	for _, id := range []string{"ab", "abc"} {
		last = d.send(Request{Subject: last.Subject, Revision: last.Revision, Amend: last.Undo, Actions: []Action{{Do: "toml", Subject: "a", Text: "[note." + id + "]"}}})
	}
	if d.expect("[note.abc]\n\n[note.z]\n"); last.Subject != "abc" {
		t.Errorf("got %+v", last)
	}
}

func TestAFileKeepsItsLineEndsAndItsMark(t *testing.T) {
	windows := func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") }
	d := newDesk(t, windows(camp))
	d.do("weather", cell(0, 1, "Hail"))
	d.expect(windows(replaced(t, camp, "Rain", "Hail")))
}

func TestWhatWouldMangleAFileIsRefused(t *testing.T) {
	damaged, latin := camp+"\n[note.x]\ntext = \"open\n", camp+"# caf\xe9\n"
	for _, c := range []struct {
		text, subject string
		action        Action
		reason        string
	}{
		{camp, "watch", Action{Do: "toml", Text: "[note.watch]\ntext = \"open"}, "line 2: this text has no closing quote"},
		{camp, "watch", Action{Do: "toml", Text: "title = 'x'"}, "start with a heading"},
		{camp, "watch", Action{Do: "toml", Text: "[table.names]\nentries = []"}, "line 1: "},
		{camp, "names", cell(0, 1, "many"), "whole number"},
		{camp, "weather", cell(9, 0, "x"), "cannot be done"},
		{camp, "", Action{Do: "changes", Changes: []FileChange{{"../other.toml", edit.Change{}}}}, "there is no file"},
		{camp, "", Action{Do: "changes", Changes: []FileChange{{"rules.toml", edit.Change{From: "gone"}}}}, "changed since"},
		{damaged, "weather", cell(0, 1, "Hail"), "has a slip"},
		{latin, ":file/rules.toml", Action{Do: "toml", Text: "x"}, "UTF-8"},
	} {
		d := newDesk(t, c.text)
		if got := d.send(Request{Subject: c.subject, Actions: []Action{c.action}}).Refusal; !strings.Contains(got, c.reason) {
			t.Errorf("%+v: got %q, want %q", c.action, got, c.reason)
		}
		d.expect(c.text)
	}
}

func TestADamagedFileIsMendedAsText(t *testing.T) {
	d := newDesk(t, replaced(t, camp, `two."`, "two."))
	view := d.now().View(":file/rules.toml")
	if d.now().Draft() == nil || len(view.Findings) != 1 || view.Findings[0].Line != strings.Count(camp[:strings.Index(camp, "Two by")], "\n")+1 {
		t.Errorf("got %+v", view.Findings)
	}
	d.do(":file/rules.toml", Action{Do: "toml", Text: camp})
	d.expect(camp)
}

// randomEdit returns an action on a grid, and the cells that a spreadsheet would have after it.
func randomEdit(r *rand.Rand, grid *Grid, serial int) (Action, [][]string) {
	rows, row, column := textsOf(grid), r.IntN(len(grid.Rows)), r.IntN(len(grid.Columns))
	eachRow := func(change func([]string) []string) [][]string {
		for i := range rows {
			if rows[i] = change(rows[i]); grid.Rows[i].IsHeading {
				rows[i] = append([]string{grid.Rows[i].Cells[0].Text}, make([]string, len(rows[i])-1)...)
			}
		}
		return rows
	}
	switch r.IntN(10) {
	case 0:
		return Action{Do: "removeRow", Row: row}, slices.Delete(rows, row, row+1)
	case 1:
		to := min(max(row+2*r.IntN(2)-1, 0), len(rows)-1)
		rows[row], rows[to] = rows[to], rows[row]
		return Action{Do: "moveRow", Row: row, To: to}, rows
	case 2:
		return Action{Do: "insertColumn", Column: column + 1}, eachRow(func(cells []string) []string { return slices.Insert(cells, column+1, "") })
	case 3:
		return Action{Do: "removeColumn", Column: column}, eachRow(func(cells []string) []string { return slices.Delete(cells, column, column+1) })
	case 4:
		to := min(max(column+2*r.IntN(2)-1, 0), len(grid.Columns)-1)
		return Action{Do: "moveColumn", Column: column, To: to}, eachRow(func(cells []string) []string {
			cells[column], cells[to] = cells[to], cells[column]
			return cells
		})
	case 6:
		return Action{Do: "column", Column: max(column, 1), Key: "name", Text: fmt.Sprint("Head ", serial)}, rows
	case 7:
		return Action{Do: "insertRow", Row: row}, slices.Insert(rows, row, nil)
	case 5:
		fresh := slice.Map(grid.Columns, func(Column) string { return fmt.Sprint(100 + serial) })
		return Action{Do: "cells", Row: len(rows), Cells: [][]string{fresh}}, append(rows, fresh)
	}
	rows[row][column] = fmt.Sprintf([]string{"%d", "a \"%d\" #", "é\n%d\\"}[r.IntN(3)], 100+serial)
	return cell(row, column, rows[row][column]), rows
}

func TestRandomEditsDoWhatASpreadsheetWouldOrNothing(t *testing.T) {
	subjects, saved := []string{"weather", "gear", "prices", "parry", "names"}, 0
	for seed := range uint64(40) {
		r, subject, d := rand.New(rand.NewPCG(seed, 0)), subjects[seed%5], newDesk(t, camp)
		if seed%2 == 1 {
			d = newHouse(t, camp, "")
		}
		original := d.text()
		var undo []FileChange
		for serial := 0; serial < 12 && len(d.now().View(subject).Grid.Rows) > 1; serial++ {
			before, old := d.text(), d.now().View(subject)
			action, want := randomEdit(r, old.Grid, serial)
			outcome := d.send(Request{Subject: subject, Revision: old.Revision, Actions: []Action{action}})
			if outcome.Refusal != "" {
				d.expect(before)
				continue
			}
			saved, undo = saved+1, append(outcome.Undo, undo...)
			fresh := d.now().View(subject)
			if action.Do == "insertRow" && !fresh.Grid.IsSorted { // which may be filled in like its neighbour
				want[action.Row] = textsOf(fresh.Grid)[action.Row]
			} else if action.Do == "insertRow" {
				want = textsOf(fresh.Grid)
			}
			if !holdsCells(fresh.Grid, want) {
				t.Fatalf("seed %d: %+v made\n%s\nof\n%s\nwhich is %q, not %q", seed, action, fresh.TOML, old.TOML, textsOf(fresh.Grid), want)
			}
			if outside := func(text string, v *View) string { return strings.TrimSpace(strings.Replace(text, v.TOML, "", 1)) }; outside(before, old) != outside(d.text(), fresh) {
				t.Fatalf("seed %d: %+v changed more than its table:\n%s", seed, action, d.text())
			}
		}
		d.do("", Action{Do: "changes", Changes: undo})
		d.expect(original)
	}
	if saved < 300 {
		t.Errorf("only %d of 480 edits were accepted", saved)
	}
}

// holdsCells minds neither the cells that a formula gives, nor the order of rows that find their own places.
func holdsCells(grid *Grid, want [][]string) bool {
	spelled := func(rows [][]string) []string {
		lines := slice.Map(rows, func(cells []string) string {
			cells = slices.Clone(cells)
			for i, column := range grid.Columns[:min(len(cells), len(grid.Columns))] {
				if column.Role == computedRole {
					cells[i] = ""
				}
			}
			return fmt.Sprintf("%q", cells)
		})
		if grid.IsSorted {
			slices.Sort(lines)
		}
		return lines
	}
	return slices.Equal(spelled(textsOf(grid)), spelled(want))
}
