//go:build unix

package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// eachRow tells the rows of a table: five totals, a few words and a number.
func eachRow(table, rows int, tell func(low, high int, words string, number int)) {
	vocabulary := strings.Fields("ancient bandit cavern dragon ember forest goblin hollow iron jackal knight lantern marsh night oracle pilgrim quarry raven shrine tower")
	r := rand.New(rand.NewPCG(uint64(table), 0))
	word := func() string { return vocabulary[r.IntN(len(vocabulary))] }
	for i := range rows {
		tell(5*i+1, 5*i+5, word()+" "+word()+" "+word()+" "+word(), r.IntN(1000))
	}
}

// rulebook returns tables of which the first few, as many as faults, have a gap.
func rulebook(tables, rows, faults int) string {
	var text strings.Builder
	for table := range tables {
		fmt.Fprintf(&text, "[table.t%d]\nroll = \"d%d\"\ncolumns = [\"Result\", \"Value\"]\nrows = [\n", table, 5*rows)
		eachRow(table, rows, func(low, high int, words string, number int) {
			if table < faults && low == 6 {
				low++
			}
			fmt.Fprintf(&text, "  [\"%d-%d\", %q, %d],\n", low, high, words, number)
		})
		text.WriteString("]\n\n")
	}
	return text.String()
}

// book returns a rulebook of about 200 pages: chapters in which five paragraphs lead to each table.
func book() string {
	const chapters, tablesEach = 17, 20
	var text, contents strings.Builder
	for chapter := range chapters {
		fmt.Fprintf(&contents, "  { title = \"Chapter %d\", items = [", chapter+1)
		for table := chapter * tablesEach; table < (chapter+1)*tablesEach; table++ {
			fmt.Fprintf(&contents, `"n%d", "t%[1]d", `, table)
			fmt.Fprintf(&text, "[note.n%d]\ntext = '''\n", table)
			eachRow(table, 50, func(_, high int, words string, number int) {
				fmt.Fprintf(&text, "The %s is **%d**. ", words, number)
				if high%50 == 0 {
					text.WriteString("\n\n")
				}
			})
			fmt.Fprintf(&text, "Roll on {t%d}.'''\n", table)
		}
		contents.WriteString("] },\n")
	}
	return rulebook(chapters*tablesEach, 20, 0) + text.String() + "[sheet.reference]\ncover = true\nchapters = [\n" + contents.String() + "]\n"
}

func typstDocument(tables, rows int) string {
	var text strings.Builder
	text.WriteString("#set page(paper: \"us-letter\", columns: 2, margin: 0.5in, numbering: \"1\")\n#set text(size: 9pt)\n")
	text.WriteString("#set table(stroke: none, inset: 3pt, fill: (_, y) => if calc.odd(y) { luma(240) })\n")
	for table := range tables {
		fmt.Fprintf(&text, "= T%d\n#table(columns: (auto, 1fr, auto), align: (center, left, right), table.header([*d100*], [*Result*], [*Value*]),\n", table)
		eachRow(table, rows, func(low, high int, words string, number int) {
			fmt.Fprintf(&text, "[%d–%d], [%s], [%d],\n", low, high, words, number)
		})
		text.WriteString(")\n")
	}
	return text.String()
}

const cueSchema = `import ("list", "strconv", "strings")

table: [string]: {
	roll: "d100"
	columns: [...string]
	rows: [...[=~"^[0-9]+-[0-9]+$", string, int]]
	_ends: [for row in rows {[for end in strings.Split(row[0], "-") {strconv.Atoi(end)}]}]
	_starts: list.Concat([[for ends in _ends {ends[0]}], [101]])
	_starts: list.Concat([[1], [for ends in _ends {ends[1] + 1}]])
}
`

const bareDecode = `package main

import (
	"os"

	"github.com/BurntSushi/toml"
)

func main() {
	var document map[string]any
	if _, err := toml.DecodeFile(os.Args[1], &document); err != nil {
		os.Exit(1)
	}
}
`

const onlyLibraries = `package main

import (
	_ "github.com/BurntSushi/toml"
	_ "github.com/jung-kurt/gofpdf"
	_ "github.com/spf13/cobra"
	_ "github.com/yuin/goldmark/extension"
	_ "golang.org/x/net/html"
)

func main() {}
`
