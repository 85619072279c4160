package check

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// grouping checks the keys of a table that has several. The rows that agree in their first keys are a group,
// whose next key is checked as that of a whole table would be.
type grouping struct {
	axes []*axisCheck
	rows []decl.Row
	dice []*model.Dice // by level, as the first group has them
}

func indexRows(axes []*axisCheck, rows []decl.Row) *model.Index {
	g := grouping{axes, rows, make([]*model.Dice, len(axes))}
	var all []int
	for i, row := range rows {
		if row.Key() != nil { // or else it is reported as too short
			all = append(all, i)
		}
	}
	for _, a := range axes {
		a.axis.Keys = make([]model.Key, len(rows))
	}
	if all == nil {
		return nil
	}
	index := g.index(0, all, nil)
	for level, a := range axes {
		a.axis.Dice = g.dice[level]
	}
	return index
}

// index checks one key of the rows of a group, and the keys after it. names are the keys that the group has in common.
func (g *grouping) index(level int, rows []int, names []string) *model.Index {
	whole, isLast := g.axes[level], level == len(g.axes)-1
	groups := g.split(level, rows)
	own := *whole
	own.axis, own.group = new(*whole.axis), strings.Join(names, ", ")
	own.readKeys(slice.Map(groups, func(group []int) writtenKey { return writtenKey{g.rows[group[0]].KeyAt(level), g.rows[group[0]].House} }))
	whole.axis.OpenAbove, whole.axis.Grouped = whole.axis.OpenAbove || own.axis.OpenAbove, whole.axis.Grouped || own.axis.Grouped
	g.agreeOnDice(level, &own)

	index := &model.Index{Axis: own.axis}
	for at, group := range groups {
		for i, row := range group {
			key := &whole.axis.Keys[row]
			*key = own.axis.Keys[at]
			key.Origin, key.House, key.Repeat = g.rows[row].KeyAt(level), isLast && key.House, i > 0 && group[i-1] == row-1
		}
		if isLast {
			index.Rows = append(index.Rows, group[0])
			continue
		}
		name := decl.NameOf(g.rows[group[0]].KeyAt(level)).Label.String()
		index.Next = append(index.Next, g.index(level+1, group, append(names, diag.Cut(name))))
	}
	return index
}

// split parts rows by their key at a level, in the order in which the keys first come. At the last level each row stands alone.
func (g *grouping) split(level int, rows []int) (groups [][]int) {
	if level == len(g.axes)-1 {
		return slice.Map(rows, func(row int) []int { return []int{row} })
	}
	positions := map[string]int{}
	for _, row := range rows {
		identity := g.axes[level].identityOf(g.rows[row].KeyAt(level))
		if _, seen := positions[identity]; !seen {
			positions[identity], groups = len(groups), append(groups, nil)
		}
		groups[positions[identity]] = append(groups[positions[identity]], row)
	}
	return groups
}

// identityOf returns text that is the same for two spellings of one key.
func (a *axisCheck) identityOf(key *tree.Node) string {
	if key == nil {
		return ""
	}
	switch a.axis.Kind {
	case model.Rolled, model.Bands:
		if ranges, err := decl.KeyRanges(key); err == nil {
			return syntax.FormatRanges(ranges.List)
		}
	case model.Named, model.Typed:
		if a.axis.Type.Kind != model.EnumKind {
			break
		}
		if at, found := findValue(a.axis.Type.Enum, key); found {
			return "=" + strconv.Itoa(at)
		}
	}
	return strings.ToLower(strings.TrimSpace(key.String()))
}

// agreeOnDice refuses a d100 that runs 01-00 in one group and 00-99 in another, as one die is rolled for all.
func (g *grouping) agreeOnDice(level int, group *axisCheck) {
	dice := group.axis.Dice
	g.dice[level] = cmp.Or(g.dice[level], dice)
	if dice != nil && dice.Text != g.dice[level].Text {
		group.errorf(diag.BadRange, group.axis.Keys[0].Origin, "the rows for %s number the die in another way than those above", group.group).
			WithHint("start every group at 1, or every group at 0")
	}
}

// numbersOf returns the axis by which a number finds names that are all ranges, or all rising ratios. Otherwise it returns nil.
func numbersOf(named *model.Axis, written []writtenKey) *model.Axis {
	bands := &model.Axis{Kind: model.Bands, Name: named.Name, Type: intType, Unit: named.Unit, Signed: named.Signed}
	for i, key := range written {
		label := decl.NameOf(key.node).Label
		if label == nil {
			return nil
		}
		ranges, err := decl.KeyRanges(label)
		if err != nil && syntax.HasThousands(label.Text) {
			ranges, err = syntax.ParseRanges(syntax.WithoutThousands(label.EnglishRanges()))
		}
		if err != nil {
			return ratiosOf(named, written)
		}
		bands.Keys = append(bands.Keys, model.Key{Ranges: ranges.List, Digits: uint8(ranges.Digits), Origin: key.node})
		bands.Signed = bands.Signed || hasPlus(label)
		bands.Spans = appendSpans(bands.Spans, i, ranges.List)
	}
	sortSpans(bands.Spans)
	for i := 1; i < len(bands.Spans); i++ {
		if bands.Spans[i].Low <= bands.Spans[i-1].High {
			return nil
		}
	}
	return bands
}

func ratiosOf(named *model.Axis, written []writtenKey) *model.Axis {
	ratios := &model.Axis{Kind: model.Thresholds, Name: named.Name, Type: fractionType}
	for i, key := range written {
		number, opening := syntax.ParseOpening(decl.NameOf(key.node).Label.English())
		ratio, ok := syntax.ParseFraction(number)
		if !ok || !strings.Contains(number, ":") || i > 0 && opening > syntax.OrMore {
			return nil
		}
		value := model.RatValue(ratio)
		if value.IsWide() || i > 0 && model.Compare(value, ratios.Keys[i-1].Value) <= 0 {
			return nil
		}
		value.S = number
		ratios.Keys = append(ratios.Keys, model.Key{Value: value, Origin: key.node})
		ratios.OpenBelow, ratios.OpenAbove = ratios.OpenBelow || opening > syntax.OrMore, opening == syntax.OrMore
	}
	return ratios
}
