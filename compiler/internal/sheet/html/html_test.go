package html

import (
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/script"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/base/style"
	templates "github.com/tablec/tablec/templates/html"
	runtime "github.com/tablec/tablec/templates/js"

	"fmt"
	"math/rand/v2"
	"regexp"
	"strconv"
	"testing"

	"github.com/tablec/tablec/compiler/internal/sheet/doc"
)

func TestListsNestAgain(t *testing.T) {
	item := func(depth int, marker, text string) doc.Paragraph {
		return doc.Paragraph{Depth: depth, Marker: marker, Text: doc.Plain(text)}
	}
	var w writer
	got := w.paragraphs([]doc.Paragraph{
		item(0, "3.", "a"), item(1, doc.Bullet, "b"), item(1, "", "c"), item(0, "5.", "d"), item(0, doc.Bullet, "e"), item(0, "", "<f>\ng"),
	}, 2)
	const want = `<ol><li value="3">a<ul><li>b</li></ul><p>c</p></li>` + "\n" + `<li value="5">d</li></ol><ul><li>e</li></ul><p>&lt;f&gt;<br>` + "\ng</p>"
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestEveryAccentIsLegible(t *testing.T) {
	if got := contrast(doc.Color{R: 0x76, G: 0x76, B: 0x76}, doc.Color{R: 255, G: 255, B: 255}); fmt.Sprintf("%.2f", got) != "4.54" {
		t.Fatalf("the contrast of #767676 on white is 4.54, not %v", got)
	}
	random := rand.New(rand.NewPCG(1, 2))
	declaration := regexp.MustCompile(`--([a-z-]+): #(\w+);`)
	for range 300 {
		accent := doc.Color{R: uint8(random.Uint32()), G: uint8(random.Uint32()), B: uint8(random.Uint32())}
		colors := map[string]doc.Color{"white": {R: 255, G: 255, B: 255}, "dark-card": {R: 0x20, G: 0x1e, B: 0x1c}}
		for _, match := range declaration.FindAllStringSubmatch(accents(doc.Style{Accent: accent}), -1) {
			rgb, _ := strconv.ParseUint(match[2], 16, 24)
			colors[match[1]] = doc.Color{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb)}
		}
		for _, pair := range [][2]string{{"accent", "on-accent"}, {"accent-deep", "white"}, {"accent-on-light", "white"}, {"accent-on-dark", "dark-card"}} {
			if ratio := contrast(colors[pair[0]], colors[pair[1]]); ratio < 4.5 {
				t.Errorf("%s: %v have a contrast of %.1f", hex(accent), pair, ratio)
			}
		}
	}
}

func TestListsKeepTheirLetters(t *testing.T) {
	for markers, want := range map[string]string{
		"h. i. j.":    `<ol type="a"><li value="8"></li><li value="9"></li><li value="10"></li></ol>`,
		"i. iv. v.":   `<ol type="i"><li value="1"></li><li value="4"></li><li value="5"></li></ol>`,
		"Z. AA. XIV.": `<ol type="A"><li value="26"></li><li value="27"></li><li value="16480"></li></ol>`,
		"XIV. 2) b.":  `<ol type="I"><li value="14"></li></ol><ol><li value="2"></li></ol><ol type="a"><li value="2"></li></ol>`,
	} {
		var w writer
		got := w.paragraphs(slice.Map(strings.Fields(markers), func(marker string) doc.Paragraph { return doc.Paragraph{Marker: marker} }), 2)
		if strings.ReplaceAll(string(got), "\n", "") != want {
			t.Errorf("%s\n got %s\nwant %s", markers, got, want)
		}
	}
}

func TestProseHasQuotationsHeadingsAndRules(t *testing.T) {
	var w writer
	got := w.paragraphs([]doc.Paragraph{
		{Heading: 1, Text: doc.Plain("a")}, {Marker: doc.Bullet, Text: doc.Plain("b")},
		{Quoted: true, Depth: 1, Text: doc.Plain("c")}, {Quoted: true, Depth: 1, Marker: doc.Bullet, Text: doc.Plain("d")}, {Rule: true},
	}, 3)
	if want := "<h4>a</h4><ul><li>b<blockquote><p>c</p><ul><li>d</li></ul></blockquote></li></ul><hr>"; string(got) != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestTableHasSpansHeadingsAndGroups(t *testing.T) {
	cell := func(text string) doc.Cell { return doc.Cell{Text: doc.Plain(text)} }
	var w writer
	var out strings.Builder
	w.writeTable(&out, &doc.Table{
		Columns: []doc.Column{{Head: cell("K"), Key: true}, {Head: cell("A"), Group: "<G>", Align: doc.Right}, {Head: cell("B"), Group: "<G>"}},
		Rows: []doc.Row{
			{Heading: doc.Plain("H"), Cells: []doc.Cell{cell("k"), cell("1"), {Text: doc.Plain("Tar"), Color: &doc.Color{}, Chip: true}}},
			{Cells: []doc.Cell{{Text: doc.Plain("k"), Repeats: true}, cell("2"), cell("")}},
			{Cells: []doc.Cell{cell("l"), cell("3"), cell("")}},
		},
	})
	for _, want := range []string{
		`<tr class="above"><td></td><th scope="col" colspan="2"><span>&lt;G&gt;</span></th></tr>`,
		`<th scope="rowgroup" colspan="3"><span>H</span></th>`,
		`<td class="r n">1</td><td class="n tinted c-000000"><i class="chip"></i>Tar</td>`,
		`<tr><th scope="row" class="n"><span class="same">k</span></th>`,
		`<tr class="group"><th scope="row" class="n">l</th>`,
	} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("no %s in\n%s", want, &out)
		}
	}
}

func TestEachPictureIsEmbeddedOnce(t *testing.T) {
	coin, hexes := &style.Picture{Format: style.PNG, Data: []byte("coin")}, &style.Picture{Format: style.JPEG, Data: []byte("hexes")}
	text := doc.Text{{Picture: coin, Text: `"gold"`}, {Picture: coin}, {Picture: hexes, Text: "A map"}}
	got := string(Write(&doc.Document{Intro: []doc.Paragraph{{Text: text}}}, Play{}))
	for part, want := range map[string]int{
		"data:image/png;base64,Y29pbg==": 1, "data:image/jpeg;base64,aGV4ZXM=": 1, `<use href="#:picture0"/>`: 2, `aria-label="&#34;gold&#34;"`: 1, `alt="A map"`: 1,
	} {
		if count := strings.Count(got, part); count != want {
			t.Errorf("%s is there %d times, not %d", part, count, want)
		}
	}
}

// Every sheet carries the script, so it should grow only on purpose.
func TestTheScriptIsSmall(t *testing.T) {
	if size := len(sheetScript()); size > 38_000 {
		t.Errorf("the script has %d bytes", size)
	}
}

func TestTheScriptIsGivenItsWords(t *testing.T) {
	source := script.Join("sheet.js", templates.Modules, runtime.Modules)
	for _, use := range regexp.MustCompile(`\bwords\.(\w+)[^\w(]|\bword\("(\w+)"`).FindAllStringSubmatch(regexp.MustCompile(`(?m)//.*|"script\.words"`).ReplaceAllString(source, ""), -1) {
		if !slices.Contains(strings.Fields(scriptWords), use[1]+use[2]) {
			t.Errorf("scriptWords lacks %s", use[1]+use[2])
		}
	}
}
