package syntax

import (
	"math/big"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// No fraction that fits in 64 bits needs more.
const longestNumber = 80

// ParseInt parses a whole number written as text, such as "+2" or "−1".
func ParseInt(text string) (int64, bool) {
	n, err := strconv.ParseInt(strings.TrimSpace(plainSigns(text)), 10, 64)
	return n, err == nil
}

// ParseFraction parses "2/3", "⅔", "1½", "1 1/2", "3:2", "1.5", "1-in-6", "2 in 6" or "25%".
func ParseFraction(text string) (*big.Rat, bool) {
	if len(text) > longestNumber {
		return nil, false
	}
	plain := strings.TrimSpace(strings.ToLower(spellOutFractions(plainSigns(text))))
	plain, negative := strings.CutPrefix(plain, "-")
	if !negative {
		plain = strings.TrimPrefix(plain, "+")
	}
	plain, percent := strings.CutSuffix(plain, "%")
	value, ok := unsignedFraction(strings.TrimSpace(plain))
	if !ok {
		return nil, false
	}
	if percent {
		value.Quo(value, big.NewRat(100, 1))
	}
	if negative {
		value.Neg(value)
	}
	return value, true
}

// spellOutFractions turns "1½" into "1 1/2".
func spellOutFractions(text string) string {
	var spelled strings.Builder
	for _, r := range text {
		if isVulgarFraction(r) {
			spelled.WriteString(" " + norm.NFKD.String(string(r)))
		} else {
			spelled.WriteRune(r)
		}
	}
	return strings.ReplaceAll(spelled.String(), "⁄", "/")
}

func isVulgarFraction(r rune) bool {
	return unicode.Is(unicode.No, r) && strings.Contains(norm.NFKD.String(string(r)), "⁄")
}

func unsignedFraction(text string) (*big.Rat, bool) {
	for _, bar := range []string{"/", ":", "-in-", "in"} {
		above, below, found := strings.Cut(text, bar)
		if !found {
			continue
		}
		whole, top := "0", strings.TrimSpace(above)
		if mixed := strings.Fields(top); len(mixed) == 2 && bar == "/" {
			whole, top = mixed[0], mixed[1]
		}
		w, wholeOK := decimal(whole)
		n, topOK := decimal(top)
		d, bottomOK := decimal(strings.TrimSpace(below))
		if !wholeOK || !topOK || !bottomOK || d.Sign() == 0 {
			return nil, false
		}
		return w.Add(w, n.Quo(n, d)), true
	}
	return decimal(text)
}

func decimal(text string) (*big.Rat, bool) {
	if strings.TrimLeft(text, "0123456789.") != "" {
		return nil, false
	}
	return new(big.Rat).SetString(text)
}
