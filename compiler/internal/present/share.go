package present

import "math/big"

// PercentOf is Percent for a share that need not be in lowest terms.
func PercentOf(part, whole *big.Int) string { return percentOf(part, whole) }
