package editor

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"
	"testing"

	"github.com/tablec/tablec/compiler/internal/base/files"
	"github.com/tablec/tablec/compiler/internal/base/slice"
)

// desk is a rulebook in a folder of its own, with the means to edit it as a page does.
type desk struct {
	*testing.T
	*Rulebook
	file string
}

func plainSave(path string, was, data []byte) error {
	if now, _ := os.ReadFile(path); !bytes.Equal(now, was) {
		return ErrChanged
	}
	return os.WriteFile(path, data, 0o666)
}

func newDesk(t *testing.T, text string) desk {
	folder := files.Disk{}.Canonical(t.TempDir())
	d := desk{T: t, file: filepath.Join(folder, "rules.toml")}
	d.Rulebook = New(files.Disk{}, folder, d.file, plainSave)
	d.put(text)
	return d
}

const overBase = "[rulebook]\nextends = \"base.toml\"\n"

// newHouse returns house rules over a base.
func newHouse(t *testing.T, base, patches string) desk {
	d := newDesk(t, overBase+patches)
	if err := os.WriteFile(filepath.Join(d.folder, "base.toml"), []byte(base), 0o666); err != nil {
		t.Fatal(err)
	}
	return d
}

func (d desk) put(text string) {
	if err := os.WriteFile(d.file, []byte(text), 0o666); err != nil {
		d.Fatal(err)
	}
}

func (d desk) text() string {
	data, _ := os.ReadFile(d.file)
	return string(data)
}

func (d desk) now() *Snapshot {
	d.Helper()
	now, err := d.Now()
	if err != nil {
		d.Fatal(err)
	}
	return now
}

func (d desk) send(request Request) Outcome {
	d.Helper()
	for i := range request.Actions {
		request.Actions[i].Subject = cmp.Or(request.Actions[i].Subject, request.Subject)
	}
	outcome, err := d.Edit(request)
	if err != nil {
		d.Fatal(err)
	}
	return outcome
}

// do carries out actions that must be accepted.
func (d desk) do(subject string, actions ...Action) Outcome {
	d.Helper()
	outcome := d.send(Request{Subject: subject, Actions: actions})
	if outcome.Refusal != "" || outcome.Conflict {
		d.Fatalf("%+v was not saved: %+v", actions, outcome)
	}
	return outcome
}

func (d desk) expect(want string) {
	d.Helper()
	if got := d.text(); got != want {
		d.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func (d desk) expectSound() {
	d.Helper()
	if diags := &d.now().checked().diags; diags.Errors() > 0 {
		d.Errorf("%s, in\n%s", diags.Sorted()[0].Message, d.text())
	}
}

func cell(row, column int, text string) Action {
	return Action{Do: "cells", Row: row, Column: column, Cells: [][]string{{text}}}
}

func field(key, text string) Action { return Action{Do: "field", Key: key, Text: text} }

func textsOf(grid *Grid) [][]string {
	return slice.Map(grid.Rows, func(row Row) []string { return slice.Map(row.Cells, func(c Cell) string { return c.Text }) })
}
