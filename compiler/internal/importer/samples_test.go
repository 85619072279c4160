package importer_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/diag"
	"github.com/tablec/tablec/compiler/internal/importer"
)

// TestPublishedTables reads other people's files, which are not part of the project. The counts and faults are model-labelled.
func TestPublishedTables(t *testing.T) {
	const folder = "../../../../shared/samples"
	if _, err := os.Stat(folder); err != nil {
		t.Skip("there are no published samples beside the project")
	}
	for _, sample := range []struct {
		name     string
		rolled   int
		gapsLine int
		gaps     []string
	}{
		{name: "cairn/first-edition/cairn-srd.md", rolled: 25},
		{"cairn/second-edition/wardens-guide/forest-seeds.md", 10, 591, []string{"7-20"}},
		{name: "cairn/hacks/third-party/modular-rules-procedures.md", rolled: 4},
		{"DND.SRD.Wiki/Treasure/Wand of Wonder.md", 1, 15, []string{"6-10", "16-20"}},
		{name: "DND.SRD.Wiki/Characterizations/Backgrounds.md", rolled: 4},
		{name: "datasworn/markdown/oracles/derelicts.md", rolled: 38},
		{name: "dnd-5e-srd-markdown/character-creation.md", rolled: 2},
		{name: "dnd5e/packs/_source/tables/confusion.json", rolled: 1},
		{name: "dnd5e/packs/_source/tables/reincarnate.json", rolled: 1},
		{"Cairn-FoundryVTT/starting-gear-helmets.json", 1, 1, []string{"4"}},
		{name: "Cairn-FoundryVTT/starting-gear-helmet-and-shields.json", rolled: 1},
	} {
		t.Run(filepath.Base(sample.name), func(t *testing.T) {
			data, err := os.ReadFile(filepath.Join(folder, sample.name))
			if err != nil {
				t.Fatal(err)
			}
			result := run(importer.Input{Name: sample.name, Data: data})
			result.expectSameFromTOML(t)
			if rolled := strings.Count(result.toml, "\nroll = "); rolled < sample.rolled {
				t.Errorf("%d roll tables, want %d at least", rolled, sample.rolled)
			}
			var words []string
			for _, d := range result.diags.Sorted() {
				_, line, _ := diag.SpanOf(d.At).Position()
				if d.Code == diag.Gap && line == sample.gapsLine {
					words = append(words, strings.FieldsFunc(d.Message, func(r rune) bool { return strings.ContainsRune(" ,;:()", r) })...)
				} else if d.Severity == diag.Error {
					t.Errorf("line %d: %s", line, d.Message)
				}
			}
			for _, gap := range sample.gaps {
				if !slices.Contains(words, gap) {
					t.Errorf("the gap %s is not among %q", gap, words)
				}
			}
		})
	}
}
