package spell

import (
	"math/big"
	"testing"
)

func TestPercent(t *testing.T) {
	for fraction, want := range map[string]string{
		"0": "0%", "1": "100%", "13/36": "36.1%", "1/2": "50.0%", "2/3": "66.7%", "1/16": "6.3%", "1/2000": "0.1%",
		"1/2001": "<0.1%", "9999/10000": ">99.9%", "999/1000": "99.9%", "-1/8": "−12.5%", "3/2": "150.0%", "-1": "−100%",
	} {
		p, _ := new(big.Rat).SetString(fraction)
		if got := Percent(p); got != want {
			t.Errorf("Percent(%s) = %s, want %s", fraction, got, want)
		}
	}
}

func BenchmarkPercentOfHugeFraction(b *testing.B) {
	power := func(base int64) *big.Int { return new(big.Int).Exp(big.NewInt(base), big.NewInt(10_000), nil) }
	p := new(big.Rat).SetFrac(power(19), power(20))
	for b.Loop() {
		Percent(p)
	}
}
