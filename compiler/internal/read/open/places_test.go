package open_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/files"
	"github.com/tablec/tablec/compiler/internal/read/open"
)

// A rulebook on disk lets go of its rows as they were written, and later stages still point into them.
func TestKeysAndCellsKeepTheirPlaces(t *testing.T) {
	path := filepath.Join(t.TempDir(), "rules.toml")
	const text = "[table.loot]\nroll = 'd2'\nrows = [\n  [1, 'A ring'],\n  [2, 'A silver cup'],\n]\n"
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	result, err := open.Path(files.Disk{}, path)
	if err != nil || result.Book == nil {
		t.Fatal(err, result.Diags.Sorted())
	}
	loot := result.Book.Tables[0]
	cell := loot.Rows[1].Cells[0].Origin
	for want, origin := range map[string]diag.Origin{"2": loot.Key.Keys[1].Origin, "'A silver cup'": cell, "silver": diag.Within(cell, 2, 8)} {
		if span := origin.Span(); text[span.Start:span.End] != want {
			t.Errorf("the place of %s has %s", want, text[span.Start:span.End])
		}
	}
}
