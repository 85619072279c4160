package infer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/importer/grid"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
)

// Readings names the kinds of table other than a rolled one, which goes by its dice.
var Readings = [...]string{0: "list", model.Bands: "bands", model.Thresholds: "thresholds", model.Named: "names", model.Plain: "plain"}

const nameTheDie = "if it is rolled, name the die in the header of its first column, as in d20"

func (d *draft) remark(format string, args ...any) {
	d.Remarks = append(d.Remarks, fmt.Sprintf(format, args...))
}

// unsure records what could be wrong with the reading. A table has one such warning at most, the first.
func (d *draft) unsure(at diag.Origin, message, hint string, choices ...string) {
	if d.doubt == nil {
		d.doubt = &diag.Diagnostic{Severity: diag.Warning, Code: diag.ImportGuess, At: at, Message: message, Hint: hint}
		d.choices = append(slices.Compact(choices), Readings[model.Plain])
	}
}

// asPrinted gives up on a table's keys.
func (d *draft) asPrinted(why, hint string, choices ...string) Axis {
	d.doubt = nil
	d.unsure(d.at, why+", so the table is kept as printed and is not rolled or looked up", hint, choices...)
	return Axis{Kind: model.Plain}
}

// weigh decides what a draft's keys are, unless that has been chosen.
func (d *draft) weigh(chosen string, inBook bool) Axis {
	switch {
	case d.loneRow:
		return Axis{Kind: model.Plain}
	case len(d.columns) == 0 && !d.numberEntries():
		return d.list(chosen, inBook)
	}
	d.readDigitPairs()
	p := profileOf(d.keys)
	if roll, ok := parseDice(chosen); ok {
		return Axis{Kind: model.Rolled, Dice: roll.text, Modifier: roll.reachTo(p)}
	} else if kind := slices.Index(Readings[:], chosen); kind > 0 && chosen != "" {
		return Axis{Kind: model.AxisKind(kind), Name: d.head.Plain}
	}
	if d.of.Kind == grid.Exact || !p.targets() && (p.numeric() || p.ranges > 0 && isRollHeader(d.head.Plain)) {
		if roll, belief := d.diceOf(p); belief != notRolled {
			return d.rolled(roll, belief, p)
		}
	}
	if d.of.Kind == grid.Listed {
		return Axis{Kind: model.Plain}
	}
	return d.lookedUp(p)
}

// list reads one column with no keys. In a book, or beside one entry, a die that the source does not name would be a new rule.
func (d *draft) list(chosen string, inBook bool) Axis {
	named := isRollHeader(d.head.Plain) || diceIn(strings.Join(append(titlesOf(d.Setting), d.Lead), "\n")) != nil
	if chosen == Readings[model.Plain] || !named && (inBook || len(d.keys) == 1) {
		return Axis{Kind: model.Plain}
	}
	d.remark("The source has one column and no keys, so it is a list.")
	if forRoller := len(d.Anchors) > 1; !named && !forRoller && d.of.Kind == grid.Marked {
		d.unsure(d.at, "no die is named for this list, and it is given one with a side for each entry",
			"if it is rolled, name the die in its header; if not, write it as a list with bullets", Readings[0])
	}
	return Axis{}
}

// numberEntries gives keys to a list that has not as many entries as the die in its header has sides.
func (d *draft) numberEntries() bool {
	named := diceIn(d.head.Plain)
	if len(named) != 1 || named[0].Low != 1 || named[0].High == int64(len(d.keys)) {
		return false
	}
	d.columns = []grid.Cell{{}}
	for i, k := range d.keys {
		d.cells[i], d.keys[i] = []grid.Cell{k.Cell}, readKey(grid.Cell{Text: grid.FromPlain(fmt.Sprint(i + 1)), At: k.At})
	}
	return true
}

// faults is what would be wrong with some keys, if they had to hold certain numbers once each.
type faults struct {
	holes    []model.Range
	overlaps int
	layered  bool // a row lies inside an open one, as a critical hit does inside "11+"
	strays   int  // the rows that hold none of the numbers
	broken   int  // the rows whose key is mistyped or missing
	asides   int  // the rows that have words or a dash for a key
}

func faultsOf(keys []key, wanted []model.Range) (f faults) {
	held := make([]model.Range, 0, len(keys))
	for i, k := range keys {
		switch {
		case k.kind == word, k.kind == dash:
			f.asides++
		case k.kind == botched:
			f.broken++
		case !k.isRange(), k.Copied && i > 0:
		case strings.Contains(k.spelling, ","):
			several, _ := syntax.ParseRanges(k.spelling)
			held = append(held, several.List...)
		default:
			held = append(held, k.Range)
			f.strays += count(k.High < wanted[0].Low || k.Low > wanted[len(wanted)-1].High)
		}
	}
	slices.SortStableFunc(held, func(a, b model.Range) int { return cmp.Compare(a.Low, b.Low) })
	for i, furthest := 1, 0; i < len(held); i++ {
		reach := held[furthest]
		f.overlaps += count(held[i].Low <= reach.High)
		f.layered = f.layered || reach.High == model.NoHigh || reach.Low == model.NoLow && held[i].High <= reach.High
		if held[i].High > reach.High {
			furthest = i
		}
	}
	f.holes = model.Subtract(wanted, held)
	return f
}

// slips counts the mistakes that would explain the faults. A mistyped key leaves a hole too.
func (f faults) slips() int { return max(len(f.holes), f.broken) + f.overlaps }

func (f faults) hasHoleOver(width int64) bool {
	return slices.ContainsFunc(f.holes, func(hole model.Range) bool { return hole.High-hole.Low >= width })
}

func (f faults) String() string {
	var parts []string
	if len(f.holes) > 0 {
		parts = append(parts, "no row has "+diag.Join(slice.Map(f.holes, syntax.FormatRange), "or"))
	}
	for i, n := range []int{f.overlaps, f.strays, f.broken + f.asides} {
		if n > 0 {
			parts = append(parts, fmt.Sprintf([]string{"numbers come again in %s", "no roll reaches %s", "the number is missing from %s"}[i], diag.Count(n, "row")))
		}
	}
	return strings.Join(parts, "; ")
}

// rolled takes some dice if the rows are theirs but for a few slips, which the checker then reports.
func (d *draft) rolled(roll dice, belief belief, p profile) Axis {
	axis := Axis{Kind: model.Rolled, Dice: roll.text, Guessed: belief != named}
	if axis.Guessed {
		d.remark("The source names no die; %s is inferred from the ranges.", roll.text)
	}
	wanted, faces := roll.totals, roll.facesFor(p)
	if faces != roll.Range {
		wanted = []model.Range{faces}
	}
	f := faultsOf(d.keys, wanted)
	meant := roll.modified || mentionsBonus().MatchString(d.Lead) || p.Range != p.ends
	if reach := roll.reachTo(p); reach != (model.Range{}) && (meant || f.strays > 2 && f.slips() == 0) {
		axis.Modifier, f = reach, faultsOf(d.keys, []model.Range{{Low: faces.Low + reach.Low, High: faces.High + reach.High}})
		d.remark("Some rows lie past what %s gives, so a modifier is inferred.", roll.text)
		if !meant {
			d.unsure(d.at, "the rows run past what "+roll.text+" gives, so something is taken to be added to it", "say above the table what is added, or correct the die", roll.text, "bands")
		}
	}
	slips := f.slips() + f.strays
	sides := faces.High - faces.Low + 1
	// Something happens on a 1 or a 20, or on 01-05 or 96-00, and else nothing.
	onlySome := p.High >= faces.High && (p.widest == 1 && f.hasHoleOver(sides/2) || p.Low <= faces.Low && f.hasHoleOver(sides*3/4))
	switch {
	case d.of.Kind == grid.Exact && belief == named && f.overlaps <= max(2, p.ranges/5):
	case slips > 0 && d.piece && (p.Low > faces.Low || p.High < faces.High):
		return d.asPrinted("these rows are only part of a roll of "+roll.text+", which goes on in a table with other columns", "to roll on it, make one table of the parts", roll.text)
	case slips > max(2, p.ranges/5), f.layered, onlySome, p.ranges < 2*f.strays, p.ranges <= f.asides,
		slips > 0 && (f.asides > 0 && p.ranges < 10*f.asides || belief == likely):
		return d.asPrinted(fmt.Sprintf("these rows do not fit %s (%s)", roll.text, f),
			"if it is one roll, give each number one row; if it is several tables, give each its own header and die", roll.text)
	case belief == likely:
		d.unsure(d.at, "no die is named for this table, and "+roll.text+" is taken because its rows fit that",
			"name the die in the header of its first column; if it is not rolled, say there what the numbers are, as in Level", roll.text, "bands")
	}
	return axis
}

// reachTo returns how far past the dice the keys reach.
func (d dice) reachTo(p profile) model.Range {
	faces := d.facesFor(p)
	reach := model.Range{Low: min(p.ends.Low-faces.Low, 0), High: max(p.ends.High-faces.High, 0)}
	if p.ranges == 0 || max(-reach.Low, reach.High) > model.MaxSides {
		return model.Range{}
	}
	return reach
}

// lookedUp reads keys that no dice are known to give. Such a table may skip numbers on purpose, so only a small slip is a fault.
func (d *draft) lookedUp(p profile) Axis {
	axis := Axis{Kind: model.Named, Name: d.head.Plain}
	if !p.numeric() {
		axis.Unit, p = d.takeUnit()
	}
	if p.ranges == 0 || p.targets() {
		return axis
	}
	f, rolled := faultsOf(d.keys, []model.Range{p.ends}), isRollHeader(axis.Name) || d.of.Kind == grid.Exact
	single := p.widest == 1 && p.Low != model.NoLow && !rolled
	clean := !slices.ContainsFunc(d.keys, func(k key) bool { return k.kind == empty || strings.HasPrefix(k.mark, "(") && k.Low == k.High })
	mistyped := slices.IndexFunc(d.keys, func(k key) bool { return k.kind == botched && !strings.ContainsAny(k.Plain, "./") })
	switch {
	case mistyped >= 0 && f.broken == 1 && p.ranges > 1 && p.chained():
		d.unsure(d.keys[mistyped].At, diag.Quote(d.keys[mistyped].Plain)+" is not a number or a range, so the rows of this table are read as names",
			"if it is mistyped, correct it", "names", "bands")
	case f.broken+f.asides > 0, hasGrades(d.keys), p.dates > 0 && !rolled && !(p.chained() && p.wide && p.Low == 1):
	case !rolled && (!p.chained() && !p.sorted() || single && (!clean || p.ranges == 1 || !p.sorted())):
	case f.slips() == 0:
		axis.Kind = model.Bands
	case single && p.rises > 0:
		axis.Kind = model.Thresholds
		if 4*p.steps >= 3*(p.ranges-2) && p.steps > 1 && !f.hasHoleOver(1) {
			d.unsure(d.at, fmt.Sprintf("%s, so each row is read as holding all up to the next", f),
				"if a row is missing, add it; if not, write the row above it as a range", "thresholds", "bands")
		} else if p.Low != 0 && p.Low != 1 && p.High != model.NoHigh { // a scale starts at its foot, or has an open top
			d.unsure(d.at, "these numbers skip, and each row is read as holding all up to the next, so that it prints as a range",
				"if that is meant, put + after the last number; if each stands alone, put a word or a unit beside each", "thresholds", "names")
		}
	case single:
	case f.slips() <= max(1, p.ranges/5) && !f.layered && !f.hasHoleOver(p.widest) && (p.steps > f.overlaps || f.overlaps == 0 && (p.steps > 0 || !f.hasHoleOver(1))):
		axis.Kind = model.Bands
	default:
		return d.asPrinted(fmt.Sprintf("these ranges do not run on from one another (%s)", f),
			"to have it looked up and checked, start each range just after the one before it ends", "bands", "names")
	}
	return axis
}

// hasGrades reports whether keys such as 2+ or 2* follow a plain 2, as the names of steps between whole numbers.
func hasGrades(keys []key) bool {
	for i := 1; i < len(keys); i++ {
		if k := keys[i]; k.isRange() && keys[i-1].isRange() && k.Low == keys[i-1].Low && (k.mark != "" || k.High == model.NoHigh) {
			return true
		}
	}
	return false
}

var withUnit = grid.Pattern(`^(.*\d\+?) ?([″"′'°%]|\pL{1,8}\.?)(\+| or \pL+)?$`)

// takeUnit makes ranges of keys such as "0-30 ft", if they all have the same unit.
func (d *draft) takeUnit() (string, profile) {
	keys, unit := slices.Clone(d.keys), ""
	for i, k := range keys {
		m := withUnit().FindStringSubmatch(k.Plain)
		if m == nil || i > 0 && m[2] != unit {
			return "", profile{}
		}
		keys[i], unit = readKey(grid.Cell{Text: grid.FromPlain(m[1] + m[3]), At: k.At}), m[2]
		keys[i].Cell = k.Cell
	}
	if p := profileOf(keys); p.wide && p.chained() && p.others == 0 {
		d.keys = keys
		return unit, p
	}
	return "", profile{}
}
