package present

import (
	"testing"

	"github.com/tablec/tablec/compiler/internal/model"
)

func TestFractionsAreExact(t *testing.T) {
	for want, terms := range map[string][2]int64{"4½": {9, 2}, "−⅔": {-2, 3}, "−1¼": {-5, 4}, "−7/12": {-7, 12}, "3": {3, 1}, "0": {0, 1}} {
		if got := Value(model.FractionValue(terms[0], terms[1]), model.Type{Kind: model.Fraction}); got != want {
			t.Errorf("%d/%d is %s, want %s", terms[0], terms[1], got, want)
		}
	}
}

func TestRefusedOddsLeaveANote(t *testing.T) {
	count := &model.Const{Node: model.Node{Typ: model.Type{Kind: model.Int}}, Value: model.IntValue(100)}
	throw := &model.Throw{Node: count.Node, Count: count, Die: model.Die{Sides: 20, Low: 1}}
	all := model.Range{Low: 100, High: 2000}
	key := &model.Axis{Kind: model.Rolled, Dice: &model.Dice{Program: model.Program{Expr: throw}, Text: "100d20"},
		Keys: []model.Key{{Ranges: []model.Range{all}}}, Spans: []model.Span{{Range: all}}}
	p := presenter{withOdds: true, chances: newChances(10)}
	block := p.block(&model.Table{Key: key, Rows: []model.Row{{}}})
	if len(block.Footnotes) != 1 || len(block.Table.Columns) != 1 {
		t.Errorf("got %+v with %+v", block, block.Table)
	}
}
