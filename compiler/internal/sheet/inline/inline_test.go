package inline

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/tablec/tablec/compiler/internal/sheet/doc"
)

func sourceOf(markdown string) *Source {
	var s Source
	s.Add(markdown)
	return &s
}

// sketch shows each styled span as {styles:text}.
func sketch(text doc.Text) string {
	var out strings.Builder
	for _, span := range text {
		style := span.URL
		if span.Ref != "" {
			style = "#" + span.Ref
		}
		for i, on := range []bool{span.Bold, span.Italic, span.Code, span.Strike} {
			if on {
				style = "bics"[i:i+1] + style
			}
		}
		if style == "" {
			out.WriteString(span.Text)
		} else {
			fmt.Fprintf(&out, "{%s:%s}", style, span.Text)
		}
	}
	return out.String()
}

func TestCell(t *testing.T) {
	for _, c := range [][2]string{
		{"", ""},
		{"  plain text ", "plain text"},
		{"*a* **b** `c*` ~~d~~ ***e***", "{i:a} {b:b} {c:c*} {s:d} {ib:e}"},
		{"1. *foo*", "1. {i:foo}"},
		{"- 1 &amp; # 2", "- 1 & # 2"},
		{"2*3*4 or 2*d6*10", "2*3*4 or 2*d6*10"},
		{"roll *2d6* twice", "roll {i:2d6} twice"},
		{"~5 to 6~ and snake_case_name", "~5 to 6~ and snake_case_name"},
		{"    *indented*", "{i:indented}"},
		{"a\r\nb\n\n    c\td", "a\nb\nc d"},
		{`\*a\* \&amp; &lt; &#65; &#x42; &nosuch; R&D; C:\dir`, `*a* &amp; < A B &nosuch; R&D; C:\dir`},
		{"<script>alert(1)</script> <b>x</b><!-- y -->", "<script>alert(1)</script> <b>x</b><!-- y -->"},
		{"[a](https://example.com/?x=1&amp;y=2) <me@example.com>", "{https://example.com/?x=1&y=2:a} {mailto:me@example.com:me@example.com}"},
		{"[a](javascript:alert(1)) [b](JaVa&#115;cript:x) [c](data:text/html,x) [d](//example.com) [e](file:///x)", "a b c d e"},
		{"<javascript:alert(1)>", "<javascript:alert(1)>"},
		{"![a map](https://example.com/map.png) [up](#hill)", "a map {#hill:up}"},
		{"[a]: https://example.com", "[a]: https://example.com"},
		{"a\x1b[31m\x00\u0085\u202e&#27;\x0e0\x0f\xff", `a\x1b[31m\x00\u0085\u202e\x1b\x0e0\x0f` + "\ufffd"},
	} {
		if got := sketch(sourceOf(c[0]).Cell()); got != c[1] {
			t.Errorf("%q\n got %q\nwant %q", c[0], got, c[1])
		}
	}
}

func TestSentenceJoinsLines(t *testing.T) {
	if got := sourceOf("a\n  b\\\nc").Sentence().String(); got != "a b\nc" {
		t.Errorf("got %q", got)
	}
}

func TestInsertsTakeTheStyleAroundThem(t *testing.T) {
	s := sourceOf("[x](http://example.com/")
	s.Insert(doc.Plain("in an address"))
	s.Add(") **see ")
	s.Insert(doc.Text{{Text: "*Hill*", Ref: "hill"}})
	s.Add("** ")
	s.Insert(doc.Plain("2d6"))
	s.Add("*3*4")
	if got, want := sketch(s.Cell()), "x {b:see }{b#hill:*Hill*} 2d6*3*4"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAddressWithAControlCharacterIsNoLink(t *testing.T) {
	for _, start := range []string{"#", "http://example.com/", "http://example.com/#", "mailto:me@example.com#"} {
		withInsert := sourceOf("[x](" + start)
		withInsert.Insert(doc.Plain("hill"))
		withInsert.Add(")")
		for _, s := range []*Source{withInsert, sourceOf("[x](<" + start + "a\tb>)"), sourceOf("[x](" + start + "a&#10;b)")} {
			if got := sketch(s.Cell()); got != "x" {
				t.Errorf("%q gives %q, want plain x", s.markdown, got)
			}
		}
	}
}

func TestParagraphs(t *testing.T) {
	const note = `
    # Sequence
    First
    line.

    3. Move
       - slowly

       Then stop.
    4.

    > Said so.

    ~~~
    a  *b*
    ~~~

        Far in.

    | a |
    | b |`
	want := []string{"0||Sequence", "0||First line.", "0|3.|Move", "1|•|slowly", "1||Then stop.", "0|4.|",
		"0||Said so.", "0||{c:a  *b*}", "0||Far in.", "0||{c:| a |\n| b |}"}
	var got []string
	for _, p := range sourceOf(note).Paragraphs() {
		got = append(got, fmt.Sprintf("%d|%s|%s", p.Depth, p.Marker, sketch(p.Text)))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

var hostile = []string{"[", "[a](", "![", "*a ", "*a_ ", "**a *", "`a``", "<a:", "&a", "> ", "- ", "1. ", "~~a ", "a\n", "- a\n", "[a\n", "]\n", "`"}

func TestHostileMarkupKeepsItsEnd(t *testing.T) {
	for _, unit := range hostile {
		all := sourceOf(strings.Repeat(unit, 20_000) + "x`end").Paragraphs()
		if unit == "`" { // that one opens a fence
			continue
		}
		if last := all[len(all)-1]; !strings.HasSuffix(last.Text.String(), "end") || last.Depth > maxNesting {
			t.Errorf("%q: the end is lost, or %d deep", unit, last.Depth)
		}
	}
}

// BenchmarkHostile shows by its MB/s that ten times the text takes ten times as long.
func BenchmarkHostile(b *testing.B) {
	for _, unit := range hostile {
		for _, n := range []int{10_000, 100_000} {
			s := sourceOf("a " + strings.Repeat(unit, n) + "\n\n" + strings.Repeat(unit, n) + "x")
			b.Run(fmt.Sprintf("%q/%d", unit, n), func(b *testing.B) {
				b.SetBytes(int64(len(s.markdown)))
				for b.Loop() {
					s.Paragraphs()
				}
			})
		}
	}
}

func FuzzSource(f *testing.F) {
	for _, unit := range hostile {
		f.Add(unit+"*a*", "](http://a) "+unit)
	}
	f.Fuzz(func(t *testing.T, before, after string) {
		s := sourceOf(before)
		s.Insert(doc.Plain("insert"))
		s.Add(after)
		text := s.Cell()
		for _, p := range s.Paragraphs() {
			text = append(text, p.Text...)
		}
		for _, span := range text {
			if !utf8.ValidString(span.Text) || strings.ContainsFunc(span.Text+span.Ref+span.URL, func(r rune) bool { return unicode.IsControl(r) && r != '\n' }) {
				t.Errorf("raw characters in %+v", span)
			}
			if url := strings.ToLower(span.URL); url != "" && !strings.HasPrefix(url, "http") && !strings.HasPrefix(url, "mailto:") {
				t.Errorf("unsafe link %q", span.URL)
			}
		}
	})
}
