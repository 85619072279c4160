package edit

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"
)

func formatted(text string) string {
	file := OpenText(text)
	file.Format()
	return file.String()
}

func TestFormat(t *testing.T) {
	got := formatted(`

  # Mine.
[ table . "loot" ]

	roll='d100'  # one
columns=[ "Item",{name="Cost" ,unit="gp"},]   # two
rows=[["01-05","Épée",1_000],
      [6 , "剣",2] , # rare


   # common
 ["7+","Sword",+3]]
[note.a]
text = """
  kept  
"""


`)
	want := `# Mine.
[table."loot"]
roll = 'd100'                                      # one
columns = ["Item", { name = "Cost", unit = "gp" }] # two
rows = [
  ["01-05", "Épée",  1_000],
  [6,       "剣",    2], # rare

  # common
  ["7+",    "Sword", +3],
]

[note.a]
text = """
  kept  
"""
`
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

// scribbler writes valid TOML as untidily as it can. Each comment and value is numbered, so that their order can be followed.
type scribbler struct {
	*rand.Rand
	n int
}

func (s *scribbler) oneOf(choices ...string) string {
	s.n++
	return strings.ReplaceAll(choices[s.IntN(len(choices))], "N", fmt.Sprint(s.n))
}

func (s *scribbler) space() string { return s.oneOf("", "", " ", "   ", "\t") }

func (s *scribbler) lineEnd() string {
	return s.space() + s.oneOf("\n", "\n", "\n\n\n", "# cN, [x] \n", "\n  #cN\n", "#cN\n\n# dN\n") + s.space()
}

func (s *scribbler) blank() string {
	if s.IntN(4) == 0 {
		return s.lineEnd()
	}
	return s.space()
}

func (s *scribbler) pair(depth int) string {
	return s.oneOf("kN", `"k N"`, "'kN'", "kN . x") + s.space() + "=" + s.space() + s.value(depth)
}

func (s *scribbler) value(depth int) string {
	if depth == 0 || s.IntN(3) == 0 {
		return s.oneOf("N", "+N", "N.5", `"é, # N"`, "'''\n N ] \n'''", "true", `"""N"""`)
	}
	brackets, item := "[]", s.value
	if s.IntN(3) == 0 {
		brackets, item = "{}", s.pair
	}
	text := brackets[:1] + s.blank()
	for left := s.IntN(4); left > 0; left-- {
		text += item(depth-1) + s.blank()
		if left > 1 || s.IntN(2) == 0 {
			text += "," + s.blank()
		}
	}
	return text + brackets[1:]
}

func (s *scribbler) file() string {
	text := s.blank()
	for range s.IntN(6) {
		if s.IntN(3) == 0 {
			text += s.oneOf("[tN]", "[ a . tN ]", "[[ many ]]") + s.lineEnd()
		}
		text += s.pair(3) + s.lineEnd()
	}
	return text + s.oneOf("", "# last")
}

func TestFormatKeepsMeaningAndCommentsAndIsIdempotent(t *testing.T) {
	layout := regexp.MustCompile(`[\s,]`)
	decoded := func(text string) (values map[string]any) {
		if _, err := toml.Decode(text, &values); err != nil {
			t.Fatalf("%v in\n%s", err, text)
		}
		return values
	}
	for seed := range uint64(1500) {
		text := (&scribbler{Rand: rand.New(rand.NewPCG(seed, 0))}).file()
		file := OpenText(text)
		if file == nil || file.String() != text {
			t.Fatalf("seed %d: not read whole:\n%s", seed, text)
		}
		once := formatted(text)
		switch {
		case !reflect.DeepEqual(decoded(text), decoded(once)):
			t.Fatalf("seed %d: the meaning changed:\n%s\n----\n%s", seed, text, once)
		case layout.ReplaceAllString(text, "") != layout.ReplaceAllString(once, ""):
			t.Fatalf("seed %d: a comment, an order or a spelling changed:\n%s\n----\n%s", seed, text, once)
		case formatted(once) != once:
			t.Fatalf("seed %d: not idempotent:\n%s\n----\n%s", seed, once, formatted(once))
		}
	}
}
