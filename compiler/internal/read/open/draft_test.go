package open_test

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/files"
	"github.com/tablec/tablec/compiler/internal/emit/formats"
	"github.com/tablec/tablec/compiler/internal/read/open"
)

const inn = `[values]
target = 7

[enum.mood]
values = ["Sour", "Sweet"]

[table.weather]
roll = "d6"
notes = { a = "Not indoors." }
rows = [
  ["1-2", "Rain[^a]"],
  { heading = "Fair" },
  ["3-6", "Sun"],
]

[table.guest]
roll = "2d6"
columns = ["Guest", { name = "Mood", type = "mood" }, { name = "Purse", type = "int" }, { name = "Tip", formula = "purse + target" }]
rows = [
  ["2-7", "A drover, out of the {weather}", "Sour", 3],
  ["8-12", "{d4} pilgrims", "Sweet", 9],
]

[table.beds]
key = ["Room", "Nights"]
columns = ["Price"]
rows = [
  ["Loft", "1-2", 4],
  ["", "3+", 3],
]

[procedure.haggle]
inputs = [{ name = "Charm", type = "int", min = 0, max = 3 }]
steps = [
  ["purse", "roll(guest).purse", "Roll on {guest}."],
  { id = "rounds", times = "3", text = "Thrice:", repeat = [
    ["purse", "purse - d2", "Lower the purse."],
  ] },
  ["won", "2d6 + charm >= target", "Win on {= target} or more."],
]

[check.prices]
assert = "beds['loft', 1].price > 0"

[note.welcome]
text = "See {beds}."

[sheet.card]
panels = [{ items = ["weather", "guest"] }, { items = ["beds", "haggle", "welcome"] }]
`

// draftOf returns the Markdown of a draft's reference sheet.
func draftOf(t *testing.T, rules string) string {
	path := filepath.Join(t.TempDir(), "inn.toml")
	if err := os.WriteFile(path, []byte(rules), 0o666); err != nil {
		t.Fatal(err)
	}
	result, err := open.Path(files.Disk{}, path)
	if err != nil {
		t.Fatal(err)
	}
	draft := result.Draft()
	if draft == nil {
		t.Fatalf("no draft of:\n%s", rules)
	}
	options, _ := formats.NewOptions([]string{"md"}, "", "")
	sheet := string(formats.Draft(draft, options, &diag.List{})["reference.md"])
	if marked := strings.Contains(sheet, "DRAFT"); marked != (result.Book == nil) {
		t.Errorf("marked as a draft: %v, with %d errors, of:\n%s", marked, result.Diags.Errors(), rules)
	}
	return sheet
}

func TestADraftKeepsWhatRefersToAFaultyTable(t *testing.T) {
	sheet := draftOf(t, strings.Replace(inn, `"Sun"]`, `"Sun]`, 1))
	for _, want := range []string{`Weather \[FAULTY\]`, "no closing quote", "Sun", "A drover, out of the {weather}"} {
		if !strings.Contains(strings.ReplaceAll(sheet, `\{weather\}`, "{weather}"), want) {
			t.Errorf("no %q in:\n%s", want, sheet)
		}
	}
}

func TestADraftOfSoundRulesIsNotMarked(t *testing.T) {
	if sheet := draftOf(t, inn); strings.Contains(sheet, "DRAFT") {
		t.Error(sheet)
	}
}

func TestOneSlipLosesNoOtherLineFromADraft(t *testing.T) {
	random, lines := rand.New(rand.NewPCG(1, 2)), strings.Split(inn, "\n")
	for range 120 {
		at, slipped := random.IntN(len(lines)), slices.Clone(lines)
		if lines[at] == "" {
			continue
		}
		cut := random.IntN(len(lines[at]))
		slipped[at] = lines[at][:cut] + []string{"", `"`, "x", "]"}[random.IntN(4)] + lines[at][cut+1:]
		sheet := draftOf(t, strings.Join(slipped, "\n"))
		for _, word := range []string{"Rain", "Sun", "Not indoors", "drover", "pilgrims", "Loft", "Lower the purse", "Win on", "See "} {
			if !strings.Contains(sheet, word) && !strings.Contains(lines[at], word) {
				t.Errorf("%q is lost when line %d is %s", word, at+1, slipped[at])
			}
		}
	}
}
