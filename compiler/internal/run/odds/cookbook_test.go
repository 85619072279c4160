package odds_test

import (
	"math/big"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/dev/booktest"
	"github.com/tablec/tablec/compiler/internal/model"
)

// recipe is a row of docs/cookbook.md.
type recipe struct{ source, figure string }

func cookbook(t testing.TB) (book *model.Book, recipes []recipe) {
	page, err := os.ReadFile("../../../../docs/cookbook.md")
	if err != nil {
		t.Fatal(err)
	}
	var toml strings.Builder
	for _, block := range regexp.MustCompile("(?s)```toml rulebook.toml(.*?)```").FindAllSubmatch(page, -1) {
		toml.Write(block[1])
	}
	for _, row := range regexp.MustCompile("(?m)^\\|.*\\| `(.*)` \\|(.*)\\|").FindAllSubmatch(page, -1) {
		recipes = append(recipes, recipe{string(row[1]), strings.TrimSpace(string(row[2]))})
	}
	return booktest.Compile(t, toml.String()), recipes
}

// asNumber spells a list as digits.
func asNumber(v model.Value) int64 {
	n := v.N
	for _, item := range v.Items() {
		n = 10*n + item.N
	}
	return n
}

func TestCookbook(t *testing.T) {
	book, recipes := cookbook(t)
	byHand := plainRecipes()
	if len(recipes) != len(byHand) {
		t.Errorf("the page has %d rows, and %d are worked out here", len(recipes), len(byHand))
	}
	for _, r := range recipes {
		program := booktest.Expr(t, book, r.source)
		got, err := oddsOf(newEngine(), program)
		if err != nil || byHand[r.source] == nil {
			t.Errorf("%s: %v, or it is not worked out here", r.source, err)
			continue
		}
		want, listed := byHand[r.source](), new(big.Rat)
		for i, outcome := range got.Outcomes {
			if p := want[asNumber(outcome.Value)]; p == nil || p.Cmp(got.P(i)) != 0 {
				t.Errorf("%s: %d has the odds %v, want %v", r.source, asNumber(outcome.Value), got.P(i), p)
				break
			}
			listed.Add(listed, got.P(i))
		}
		if got.Rest != nil {
			listed.Add(listed, got.Share(got.Rest))
		}
		if listed.RatString() != "1" {
			t.Errorf("%s: the odds add up to %v", r.source, listed)
		}
		figure := ""
		switch program.Expr.Type().Kind {
		case model.Bool:
			figure = new(big.Rat).Mul(got.Mean(), big.NewRat(100, 1)).FloatString(1) + "%"
		case model.Int:
			figure = got.Mean().FloatString(2)
		}
		if figure != r.figure {
			t.Errorf("%s: the page says %s, and it is %s", r.source, r.figure, figure)
		}
	}
}

// BenchmarkCookbook times each row from its text to a fraction in lowest terms for every outcome.
// testdata/icepool_cookbook.py does the same for Icepool.
func BenchmarkCookbook(b *testing.B) {
	book, recipes := cookbook(b)
	for _, r := range recipes {
		b.Run(r.source, func(b *testing.B) {
			for b.Loop() {
				d, err := oddsOf(newEngine(), booktest.Expr(b, book, r.source))
				if err != nil {
					b.Fatal(err)
				}
				for i := range d.Outcomes {
					d.P(i)
				}
			}
		})
	}
}
