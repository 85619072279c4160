package main

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/tablec/tablec/output/wilderness"
)

func gridSide() int { return wilderness.LookupBattlefield(wilderness.BattlefieldSquaresASide).Number }

// square is a place on the grid, counted from 1 across and down.
type square struct{ x, y int }

func (s square) String() string { return fmt.Sprintf("%d,%d", s.x, s.y) }

func (s square) onGrid() bool { return min(s.x, s.y) >= 1 && max(s.x, s.y) <= gridSide() }

// squaredTo returns the square of the straight distance, which stays a whole number.
func (s square) squaredTo(t square) int { return (s.x-t.x)*(s.x-t.x) + (s.y-t.y)*(s.y-t.y) }

// field is the grid of an encounter.
type field struct {
	features        map[square]wilderness.FeatureRow
	dropped         []square // where the features are, in the order of their dice
	party, monsters square
}

// dropDice lays out the terrain. A die that lands on another's feature rolls off it.
func dropDice(p *play) (*field, error) {
	f := &field{features: map[square]wilderness.FeatureRow{}}
	dice := wilderness.LookupBattlefield(wilderness.BattlefieldDiceDropped).Number
	for range dice {
		landed, err := wilderness.DropDie(p.dice, wilderness.NewDropDieInput())
		if err != nil {
			return nil, err
		}
		feature, err := wilderness.ExpandFeature(p.dice)
		if err != nil {
			return nil, err
		}
		if feature.Feature != wilderness.FeatureFeatureRegularTerrain {
			at := f.clearNear(square{landed.X, landed.Y}, square{}, 0)
			f.features[at], f.dropped = feature, append(f.dropped, at)
		}
	}
	p.say("The drop of %s gives %s; the rest is the hex's regular terrain.", count(dice, "die"), count(len(f.dropped), "feature"))
	return f, nil
}

// clearNear returns the clear square nearest to wish that is at least a distance from another,
// or if there is none, the one that falls least short.
func (f *field) clearNear(wish, other square, distance int) (best square) {
	shortfall := func(s square) int { return max(distance*distance-s.squaredTo(other), 0) }
	side := gridSide()
	for i := range side * side {
		s := square{i%side + 1, i/side + 1}
		isBetter := best == square{} || cmp.Or(shortfall(s)-shortfall(best), s.squaredTo(wish)-best.squaredTo(wish)) < 0
		if !isBetter || s == other {
			continue
		}
		if _, taken := f.features[s]; !taken {
			best = s
		}
	}
	return best
}

func (f *field) symbolAt(s square) string {
	feature, found := f.features[s]
	switch {
	case s == f.party:
		return "P"
	case s == f.monsters:
		return "M"
	case !found:
		return "."
	}
	switch feature.Feature {
	case wilderness.FeatureFeatureHill:
		return "^"
	case wilderness.FeatureFeatureRough:
		return "%"
	case wilderness.FeatureFeatureWaterOrQuicksand:
		return "~"
	}
	return "#"
}

func (f *field) draw(p *play) {
	if p.story == nil {
		return
	}
	var grid strings.Builder
	grid.WriteString("   ")
	for x := 1; x <= gridSide(); x++ {
		fmt.Fprintf(&grid, "%3d", x)
	}
	for y := 1; y <= gridSide(); y++ {
		fmt.Fprintf(&grid, "\n%3d", y)
		for x := 1; x <= gridSide(); x++ {
			fmt.Fprintf(&grid, "%3s", f.symbolAt(square{x, y}))
		}
	}
	p.say("\n%s\n\n%s", &grid, strings.TrimSuffix(columns(f.writeLegend), "\n"))
}

func (f *field) writeLegend(w io.Writer) {
	entry := func(s square, what string) { fmt.Fprintf(w, "  %s\t%s\t%s\n", f.symbolAt(s), s, what) }
	entry(f.party, "The party")
	entry(f.monsters, "The monsters")
	for _, s := range f.dropped {
		entry(s, f.features[s].Ground+describeCost(f.features[s].Ground))
	}
}

// describeCost says what it takes to cross ground, if the table of costs names it.
func describeCost(ground string) string {
	kind, err := wilderness.ParseTerrainCost(ground)
	switch row := wilderness.LookupTerrainCost(kind); {
	case err != nil:
	case !row.Passable:
		return " (can't be crossed)"
	case row.Cost.Valid:
		return fmt.Sprintf(" (movement costs ×%d)", row.Cost.Value)
	}
	return ""
}
