package infer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/read/importer/grid"
)

var (
	digitPair   = grid.Pattern(`^[1-9] ?[-–,./:] ?[1-9]$`)
	slashedPair = grid.Pattern(`^(\d{1,3}) ?/ ?(\d{1,3})$`)
)

// readDigitPairs reads keys that give a face of each of two dice, as 1-1, 1-2 and so on, and returns the roll that makes them digits.
func (d *draft) readDigitPairs() (roll string, ok bool) {
	if len(d.keys) == 0 || slices.ContainsFunc(d.keys, func(k key) bool { return !digitPair().MatchString(k.Plain) }) {
		return "", false
	}
	named := diceIn(d.head.Plain)
	isDigit := func(d dice) bool { return d.Low == 1 && d.High <= 9 }
	sameTens := len(d.keys) > 1 && d.keys[0].Plain[0] == d.keys[1].Plain[0] // which ranges of one die never have
	switch {
	case strings.HasSuffix(strings.ToLower(d.head.Plain), "d66"):
		roll = "d66"
	case len(named) == 2 && isDigit(named[0]) && isDigit(named[1]) && sameTens:
		roll = strings.Replace(fmt.Sprintf("d%d*10+d%d", named[0].High, named[1].High), "d6*10+d6", "d66", 1)
		d.remark("The two dice are read as tens and units.")
	default:
		return "", false
	}
	for i, k := range d.keys {
		d.keys[i].parse(k.Plain[:1] + k.Plain[len(k.Plain)-1:])
	}
	return roll, true
}

// readSlashes reads 4/5 as either of two totals, in a table that is rolled. Elsewhere it is a fraction.
func (d *draft) readSlashes() {
	if !isRollHeader(d.head.Plain) {
		return
	}
	for i, k := range d.keys {
		if k.kind != botched {
			continue
		}
		if m := slashedPair().FindStringSubmatch(k.Plain); m != nil && whole(m[1])+1 == whole(m[2]) {
			d.keys[i].parse(m[1] + "-" + m[2])
		}
	}
}
