package inline

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/base/style"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
)

// outline shows each paragraph after a dash for each list around it, with "/" between them.
func outline(all []doc.Paragraph) string {
	var lines []string
	for _, p := range all {
		line := strings.Repeat("-", p.Depth) + strings.Repeat("#", p.Heading)
		if p.Quoted {
			line += ">"
		}
		if p.Marker != "" {
			line += "[" + p.Marker + "]"
		}
		switch {
		case p.Rule:
			line += "rule"
		case p.Figure() != nil:
			line += "figure "
		case p.Table != nil:
			line += fmt.Sprintf("table %d×%d %s", len(p.Table.Columns), len(p.Table.Rows), sketch(p.Table.Rows[0].Cells[1].Text))
		}
		lines = append(lines, line+sketch(p.Text))
	}
	return strings.Join(lines, "/")
}

func TestBlocks(t *testing.T) {
	for _, c := range [][2]string{
		{"A. Weather\nB. Movement\nC. Combat", "[A.]Weather/[B.]Movement/[C.]Combat"},
		{"Phases:\na) One\nb) Two", "Phases:/[a)]One/[b)]Two"},
		{"(i) One\n\n(ii) Two", "[(i)]One/[(ii)]Two"},
		{"1. Move\n   a. Walk\n      i. Far\n      ii. Near\n   b. Run\n2. Fight", "[1.]Move/-[a.]Walk/--[i.]Far/--[ii.]Near/-[b.]Run/[2.]Fight"},
		{"1. Move\n  a. Walk\n    i. Far\n  b. Run\n2. Fight\n  a. Hit", "[1.]Move/-[a.]Walk/--[i.]Far/-[b.]Run/[2.]Fight/-[a.]Hit"},
		{"A. Move\n1. Walk\n2. Run\nB. Fight\n1. Hit", "[A.]Move/-[1.]Walk/-[2.]Run/[B.]Fight/-[1.]Hit"},
		{"a. 1\nb. 2\nc. 3\nd. 4\ne. 5\nf. 6\ng. 7\nh. 8\ni. 9\nj. 0", "[a.]1/[b.]2/[c.]3/[d.]4/[e.]5/[f.]6/[g.]7/[h.]8/[i.]9/[j.]0"},
		{"I. a\nII. b\nIII. c\nIV. d\nV. e", "[I.]a/[II.]b/[III.]c/[IV.]d/[V.]e"},
		{"A. Smith wrote it, with\nD. Jones. See\np. 12.", "A. Smith wrote it, with D. Jones. See p. 12."},
		{"```\na. x\nb. y\n```", "{c:a. x\nb. y}"},
		{"## Big\nSmall\n-----\n> One\n>\n> - Two\n\n***\nEnd", "##Big/##Small/>One/>[•]Two/rule/End"},
		{"Costs:\n| Item | Cost |\n|---|--:|\n| Rope | *1*<br>2 |\n| Oil |\n\nAfter", "Costs:/table 2×2 {i:1}\n2/After"},
		{"One<br>\ntwo<BR/>three `<br>` \\<br>", "One\ntwo\nthree {c:<br>} <br>"},
		{"See ![a map](map.png) here, ![sword](icon.png) and ![lost](none.png).", "See/figure a map/here, sword and lost."},
	} {
		s := sourceOf(c[0])
		s.Picture = func(path string) *style.Picture {
			return map[string]*style.Picture{"map.png": {Width: 900, Height: 600}, "icon.png": {Width: 32, Height: 32}}[path]
		}
		if got := outline(s.Paragraphs()); got != c[1] {
			t.Errorf("%q\n got %q\nwant %q", c[0], got, c[1])
		}
	}
}

func TestPictures(t *testing.T) {
	if got := Pictures("![a](a.png) `![b](b.png)` ![c](<c d.jpg> \"title\") \\![e](e.png)"); !slices.Equal(got, []string{"a.png", "c d.jpg"}) {
		t.Errorf("got %q", got)
	}
}

func TestName(t *testing.T) {
	for name, want := range map[string]string{
		"Plate (*bulky*)": "Plate ({i:bulky})", "**Boss**": "{b:Boss}", "_Light_ spell": "{i:Light} spell",
		"DR*": "DR*", "1*/2*": "1*/2*", "A*B*": "A*B*", "**": "**", "*1*": "*1*", "snake_case_name": "snake_case_name", "[a](b) &amp;": "[a](b) &amp;",
	} {
		if got := sketch(Name(name)); got != want {
			t.Errorf("%q gives %q, want %q", name, got, want)
		}
	}
}

func TestHeadings(t *testing.T) {
	const file = "---\ntitle: x\n---\n# Game\nintro\n## *Combat* ##\nhit\n```\n# code\n```\n### Wounds\nouch\n\nMagic\n-----\nzap"
	var got []string
	for _, h := range Headings(file) {
		got = append(got, h.Title+"="+file[h.From:h.To])
	}
	want := []string{"Combat=hit\n```\n# code\n```\n### Wounds\nouch\n\n", "Wounds=ouch\n\n", "Magic=zap"}
	if len(got) != 4 || !slices.Equal(got[1:], want) || !strings.HasSuffix(got[0], "zap") {
		t.Errorf("got %q", got)
	}
}
