package corpus

// form is a way to write an expression. In its text, $ and a kind is a hole for another expression;
// $* is one that is evaluated up to mostRepeats times.
type form struct {
	text      string
	sequences int // of its own dice, at most
}

const mostRepeats = 3

// formsOf returns the forms of a kind. Each kind has one with no hole and no dice.
func formsOf(k kind) []form {
	switch k {
	case intKind:
		return intForms()
	case boolKind:
		return []form{
			{"true", 1}, {"false", 1}, {"chance(1/3)", 3}, {"(d2 == 1)", 2}, {"chance(gear[$G].luck)", 3},
			{"($I < $I)", 1}, {"($I <= $I)", 1}, {"($I > $I)", 1}, {"($I >= $F)", 1}, {"($I == $I)", 1}, {"($F != $F)", 1},
			{"($M < $M)", 1}, {"($G == 'mail')", 1}, {"($B == $B)", 1},
			{"($B and $B)", 1}, {"($B or $B)", 1}, {"(not $B)", 1},
			{"($I in [$I, 2])", 1}, {"($I in $P)", 1}, {"($M in ['calm', 'angry'])", 1},
			{"gear[$G].heavy", 1}, {"has($R.extra)", 1}, {"has(gear[$G].spare)", 1},
		}
	case fractionKind:
		return []form{
			{"(1/2)", 1}, {"(d3/2)", 3}, {"($I / $I)", 1}, {"($I / 3)", 1}, {"($F + $I)", 1}, {"($F - $F)", 1},
			{"($F * $F)", 1}, {"($F / d2)", 2}, {"(-$F)", 1}, {"abs($F)", 1}, {"min($F, $I)", 1}, {"max($F, $F)", 1},
			{"gear[$G].share", 1}, {"total(clamp($I, 0, 3), $*F)", 1},
		}
	case moodKind:
		return []form{
			{"gear['cloak'].mood", 1}, {"roll(assault[1])", 3}, {"gear[$G].mood", 1}, {"shift($M, $I)", 1},
			{"max($M, $M)", 1}, {"roll(assault[abs($F) + 1/2], $I)", 3},
		}
	case gearKind:
		return []form{{"gear['helm'].key", 1}, {"shift(kit, d3 - 2)", 3}, {"shift($G, $I)", 1}}
	case rowKind:
		return []form{{"blow[2]", 1}, {"roll(blow)", 4}, {"roll(blow, $I)", 4}, {"blow[clamp($I, 0, 6)]", 1}}
	}
	return []form{
		{"pool(2, bonus)", 1}, {"[$I, d2]", 2}, {"pool(3, d3)", 27}, {"pool(2, d4)", 16}, {"pool(3, d2)", 8},
		{"pool(3, $*I)", 1}, {"pool(min($I, 3), d2 + $*I)", 8}, {"(if $B then pool(2, d3) else pool(3, d2))", 9},
	}
}

func intForms() []form {
	return []form{
		{"0", 1}, {"1", 1}, {"2", 1}, {"(-3)", 1},
		{"d2", 2}, {"d3", 3}, {"d4", 4}, {"d6", 6}, {"2d3", 9}, {"dF", 3}, {"d[0..2]", 3}, {"d[1,1,40]", 3}, {"d2!", 12},
		{"3d3kh2", 27}, {"2d4kl1", 16}, {"4d2dl1", 16}, {"3d2dh1", 8}, {"(min($I, 3))d2", 8}, {"(min($I, 3))d3kl2", 27},
		{"($I + $I)", 1}, {"($I + $I)", 1}, {"($I - $I)", 1}, {"($I * $I)", 1}, {"(-$I)", 1}, {"abs($I)", 1},
		{"min($I, $I)", 1}, {"max($I, $I)", 1}, {"clamp($I, 0, 4)", 1}, {"floor($F)", 1}, {"ceil($F)", 1},
		{"count(min($I, 3), $*B)", 1}, {"total(min($I, 3), $*I)", 1}, {"total(3, $*I)", 1},
		{"count($P, it >= $*I)", 1}, {"count($P, it == 2)", 1}, {"sum($P)", 1}, {"min($P)", 1}, {"max($P)", 1},
		{"matches($P)", 1}, {"count($P)", 1}, {"sum(far[$P].points)", 1}, {"max(level[$P].points)", 1},
		{"sum([$I, $I])", 1}, {"max([$I, $I, 1])", 1},
		{"gear[$G].rank", 1}, {"roll(gear[$G].harm)", 4}, {"$R.points", 1}, {"$R.key", 1}, {"roll(spread, $I).points", 4},
		{"far[$I].points", 1}, {"reach[abs($I)].points", 1}, {"temper[$M].points", 1}, {"toggle[$B].points", 1},
		{"clash[$M, $G]", 1}, {"roll(volley[clamp($I, 0, 7)])", 3}, {"ratio[abs($F) + 1/3].points", 1},
		{"(if $I == 6 then error('Six.') else $I)", 1}, {"gear[$G].spare", 1},
	}
}

// laterFormsOf returns the forms of a kind that have rerolls, operations on lists, decks, records, several keys or mixed cells.
func laterFormsOf(k kind) []form {
	switch k {
	case intKind:
		return []form{
			{"reroll(d3, it < $I)", 9}, {"reroll(d2 + $*I, it == 2)", 4}, {"explode(d2, it == 2, most = min($I, 3))", 5},
			{"explode(d3 - $*I, it >= 2, most = 1)", 9}, {"until(d2, it > 0)", 2}, {"d(min($I, 4))", 4}, {"3d2kh($I)", 8},
			{"2d(clamp($I, 1, 3))dl($I)", 9}, {"item($P, abs($I))", 1}, {"item(highest($P, 2), 1)", 1}, {"straight($P)", 1},
			{"beats($P, $P)", 1}, {"mod($I, $I)", 1}, {"mod($I, 3)", 1}, {"round($F)", 1}, {"roll(sting)", 2}, {"edge", 1},
			{"figure(clamp($I, 0, 9), $G).hits", 1}, {"count(draw(2, cards), it.mood == $*M)", 20},
			{"resist['guard', clamp($I, 1, 4)].both", 1}, {"roll(wander['marsh'], $I).many", 3}, {"might[abs($I) + 1].bonus", 1},
			{"roll(skirmish[$F], shift = $I)", 2}, {"number(banish[clamp($I, 1, 2), 'shade'])", 1}, {"sum(fiend['imp'].marks)", 1},
		}
	case boolKind:
		return []form{
			{"reroll(chance(1/2), it == $B)", 4}, {"($M in draw(2, cards).mood)", 20}, {"(count(sets($P)) > 1)", 1},
			{"is_number(banish[clamp($I, 1, 3), 'wight'])", 1}, {"(banish[d2, 'wight'] == $I)", 2}, {"(banish[d3, 'shade'] == 'T')", 3},
			{"has(siege[$B, clamp($I, 2, 4), 'mine'])", 1},
		}
	case fractionKind:
		return []form{{"party(share = $F).share", 1}, {"explode(d2 / 2, it == 1, most = 2)", 4}, {"sum(each($P, it / 2))", 1}}
	case moodKind:
		return []form{{"item(draw(2, cards).mood, d2)", 40}, {"reroll(roll(assault[1]), it < $M)", 9}}
	case gearKind:
		return []form{{"figure(1, $G).kit", 1}, {"party().lead.kit", 1}}
	case rowKind:
		return []form{{"reroll(roll(blow), it.points < $I)", 16}}
	}
	return []form{
		{"highest($P, $I)", 1}, {"lowest($P, 2)", 1}, {"each($P, it + bonus)", 1}, {"keep($P, it > bonus)", 1}, {"keep($P, it != 2)", 1},
		{"lowest(join($P, $P), 3)", 1}, {"join([$I], lowest($P, 2))", 1}, {"without($P, $P)", 1}, {"sets($P)", 1},
		{"draw(min($I, 3), cards).rank", 60}, {"pool(1, d3, again = it > 1, most = 2)", 15}, {"highest(pool(2, d2, again = it == 2, most = 1), 3)", 9},
	}
}
