package check_test

import (
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/dev/booktest"
)

func TestSheetKeysThatDisagree(t *testing.T) {
	const panels, chapters = "panels = [{ items = ['n'] }]\n", "chapters = [{ items = ['n'] }]\n"
	for keys, want := range map[string]string{
		panels + "cover = true":                       "7:1: error: a sheet with panels cannot have cover too",
		panels + "cover = false\nbooklet = true":      "",
		panels + chapters:                             "7:1: error: a sheet with panels cannot have chapters too",
		chapters + "pages = 2":                        "7:1: error: a sheet with chapters cannot have pages too",
		chapters + "items = ['t']":                    "7:1: error: a sheet with chapters cannot have items too",
		"pages = 2\ncover = true":                     "7:1: error: a sheet with pages cannot have cover too",
		"cards = 't'\nitems = ['n']":                  "7:1: error: a sheet with cards cannot have items too",
		"cards = 'n'":                                 "6:9: error: cards are made from the rows of a table, and n is a note",
		"cards = { from = 'x' }":                      `6:18: error: there is no item "x" to print`,
		"cards = { size = '2x3in' }":                  "6:9: error: these cards come from no table",
		"cards = { from = 't', size = '63x88' }":      `6:30: error: "63x88" is not the size of a card`,
		"min_font = 9\nmax_font = 8":                  "7:12: error: max_font is smaller than min_font, which is 9",
		"max_font = 6":                                "",
		"max_font = 0":                                "6:12: error: max_font is in points, from 1 to 144",
		"chapters = [{ accent = 'sky', items = [] }]": `6:24: error: "sky"`,
	} {
		_, diags := booktest.Try("[note.n]\ntext = 'N.'\n[table.t]\nentries = ['T']\n[sheet.s]\n" + keys)
		if got := booktest.Describe(diags); !strings.Contains(got, want) || strings.Count(got, "\n") != min(len(want), 1) {
			t.Errorf("%s gives:\n%swant:\n%s", keys, got, want)
		}
	}
}
