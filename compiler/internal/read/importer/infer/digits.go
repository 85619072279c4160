package infer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/read/importer/grid"
)

var (
	digitPair   = grid.Pattern(`^([1-9])(?:[-–]([1-9]))?? ?[-–,./:;] ?([1-9])(?:[-–]([1-9]))?$`)
	slashedPair = grid.Pattern(`^(\d{1,3}) ?/ ?(\d{1,3})$`)
)

// readDigitPairs reads keys that give the faces of each of two dice, as 1,2 and 1-3;4 do, as tens and units.
// In any other table that is rolled, it reads 4/5 as either of two totals.
func (d *draft) readDigitPairs() {
	roll, all := "d66", diceIn(d.head.Plain)
	pairs := !slices.ContainsFunc(d.keys, func(k key) bool { return !digitPair().MatchString(k.Plain) })
	asDigits := pairs && (strings.Contains(d.keys[0].Plain, ";") || len(d.keys) > 1 && d.keys[0].Plain[0] == d.keys[1].Plain[0]) // as ranges of one die never do
	if asDigits && len(all) == 2 && all[0].Low == 1 && all[1].Low == 1 && max(all[0].High, all[1].High) <= 9 {
		roll = strings.Replace(fmt.Sprintf("d%d*10+d%d", all[0].High, all[1].High), "d6*10+d6", "d66", 1)
		d.remark("The header says “%s”, and the two dice are read as tens and units.", d.head.Plain)
	} else if !pairs || len(all) != 1 || all[0].text != "d66" && all[0].text != "1d66" {
		d.readSlashes()
		return
	}
	d.head.Plain = roll
	for i, k := range d.keys {
		m := digitPair().FindStringSubmatch(k.Plain)
		var ranges []string
		for tens := whole(m[1]); tens <= whole(cmp.Or(m[2], m[1])); tens++ {
			ranges = append(ranges, fmt.Sprint(tens, m[3])+strings.Repeat(fmt.Sprint("-", tens, m[4]), len(m[4])))
		}
		d.keys[i].backwards = false
		d.keys[i].parse(strings.Join(ranges, ", "))
	}
}

func (d *draft) readSlashes() {
	for i, k := range d.keys {
		if k.kind != botched {
			continue
		}
		if m := slashedPair().FindStringSubmatch(k.Plain); m != nil && whole(m[1])+1 == whole(m[2]) && isRollHeader(d.head.Plain) {
			d.keys[i].parse(m[1] + "-" + m[2])
		}
	}
}
