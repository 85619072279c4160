package layout_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/dev/booktest"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/present"
	"github.com/tablec/tablec/tables"
)

// TestBuiltInScreens holds that each has all its rules, and room to spare for house rules on Letter and on A4.
func TestBuiltInScreens(t *testing.T) {
	folders, err := tables.FS.ReadDir(".")
	if err != nil {
		t.Fatal(err)
	}
	for _, folder := range folders {
		t.Run(folder.Name(), func(t *testing.T) {
			book := booktest.Open(t, "builtin:"+folder.Name())
			set(t, present.Sheet(book, book.Sheets[0]))
			at := slices.IndexFunc(book.Sheets, func(s *model.Sheet) bool { return s.ID == "screen" })
			if at < 0 || book.Sheets[at].MinFont < 8 {
				t.Fatal("there is no screen with a min_font of 8 or more")
			}
			d := present.Sheet(book, book.Sheets[at])
			d.Page.MinFont++
			set(t, d)
			d.Page.Width, d.Page.Height = 841.89, 595.28
			set(t, d)
			checkHasEveryRule(t, book, d)
		})
	}
}

// TestScreensKeepTheirRoom adds after an item the longest note that the first release could fit there.
func TestScreensKeepTheirRoom(t *testing.T) {
	const sentence = "A house rule about many things, which takes a line or two to tell in full. "
	for _, c := range []struct {
		game, after string
		sentences   int
	}{{"blackmoor", "armor", 69}, {"blackmoor", "dice_off", 73}, {"arcade", "mana", 93}, {"colour-melee", "mixed", 85}, {"skirmish", "stance", 73}} {
		book := booktest.Compile(t, fmt.Sprintf("rulebook.extends = 'builtin:%s'\nnote.ours.text = '%s'\npatch.screen = { add = ['ours'], after = '%s' }",
			c.game, strings.Repeat(sentence, c.sentences), c.after))
		set(t, present.Sheet(book, book.ByID["screen"].(*model.Sheet)))
	}
}

func checkHasEveryRule(t *testing.T, book *model.Book, d *doc.Document) {
	shown := map[string]bool{}
	for _, panel := range d.Sections {
		for _, b := range panel.Blocks {
			shown[b.ID] = true
		}
	}
	for _, entry := range book.Entries {
		switch entry.(type) {
		case *model.Table, *model.Procedure, *model.Note:
			if !shown[entry.Head().ID] && !entry.Head().GivesWay { // what is newer than the screen leaves its room alone
				t.Errorf("%s is on no panel", entry.Head().ID)
			}
		}
	}
}
