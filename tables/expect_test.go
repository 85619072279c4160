package tables_test

import (
	"math/big"
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler"
)

// means gives, for each expression, the mean of a number or the odds of a condition.
// Each is a sum of products, as worked out from the rules: "1/3 * 1/6 + 1/2".
type means map[string]string

func expect(t *testing.T, name string, want means) {
	t.Helper()
	book, err := compiler.Load("builtin:" + name)
	if err != nil {
		t.Fatal(err)
	}
	for expr, working := range want {
		odds, err := book.Odds(expr, false)
		if err != nil {
			t.Errorf("%s: %v", expr, err)
		} else if got, want := meanOf(t, odds), workOut(t, working); got.Cmp(want) != 0 {
			t.Errorf("%s is %s, want %s = %s", expr, got.RatString(), working, want.RatString())
		}
	}
}

func meanOf(t *testing.T, odds compiler.Odds) *big.Rat {
	t.Helper()
	if odds.Mean != nil {
		return odds.Mean
	}
	for _, outcome := range odds.Outcomes {
		switch string(outcome.JSON) {
		case "true":
			return outcome.P
		case "false":
		default:
			t.Fatalf("%s is neither a number nor a condition", outcome.JSON)
		}
	}
	return new(big.Rat)
}

func workOut(t *testing.T, working string) *big.Rat {
	t.Helper()
	sum := new(big.Rat)
	for term := range strings.SplitSeq(working, " + ") {
		product := big.NewRat(1, 1)
		for factor := range strings.SplitSeq(term, " * ") {
			r, ok := new(big.Rat).SetString(factor)
			if !ok {
				t.Fatalf("%q is no fraction", factor)
			}
			product.Mul(product, r)
		}
		sum.Add(sum, product)
	}
	return sum
}
