package html

import (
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
	})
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
