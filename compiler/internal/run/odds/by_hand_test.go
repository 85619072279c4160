package odds_test

import (
	"cmp"
	"maps"
	"math/big"
	"slices"
	"strconv"
)

// The cookbook's mechanics in plain fractions, from the rules of their games and with nothing of the engine's.

func sure(n int64) plain { return plain{n: big.NewRat(1, 1)} }

func yes(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

func (p plain) then(next func(int64) plain) plain {
	result := plain{}
	for a, x := range p {
		for b, y := range next(a) {
			result.addChance(b, x, y)
		}
	}
	return result
}

func (p plain) each(f func(int64) int64) plain {
	return p.then(func(n int64) plain { return sure(f(n)) })
}

func (p plain) is(test func(int64) bool) plain {
	return p.each(func(n int64) int64 { return yes(test(n)) })
}

func (p plain) times(n int) plain { return plainSums(n, p)[n] }

func (p plain) rerolling(faces ...int64) plain {
	return p.then(func(n int64) plain {
		if slices.Contains(faces, n) {
			return p
		}
		return sure(n)
	})
}

// without leaves out an outcome, and shares its chance among the others.
func (p plain) without(n int64) plain {
	result, others := plain{}, new(big.Rat).Sub(big.NewRat(1, 1), p[n])
	for value, chance := range p {
		if value != n {
			result[value] = new(big.Rat).Quo(chance, others)
		}
	}
	return result
}

// oneIn is 1 so many times out of a total, and otherwise 0.
func oneIn(times, total int64) plain {
	return plainDie(total).is(func(n int64) bool { return n <= times })
}

func higher(a, b int64) int64 { return max(a, b) }

func choose(n, k int64) int64 { return new(big.Int).Binomial(n, k).Int64() }

// throws goes through every sorted list of n faces. ways says in how many ways k of those left show a face.
func throws(n, sides int64, ways func(left, k int64) int64, score func(rising []int64) int64) plain {
	counts, all := map[int64]int64{}, int64(0)
	var extend func(dice []int64, face, w int64)
	extend = func(dice []int64, face, w int64) {
		left := n - int64(len(dice))
		if left == 0 {
			counts[score(dice)] += w
			all += w
		}
		for k := int64(0); left > 0 && face <= sides && k <= left && ways(left, k) > 0; k++ {
			extend(dice, face+1, w*ways(left, k))
			dice = append(dice, face)
		}
	}
	extend(nil, 1, 1)
	result := plain{}
	for value, w := range counts {
		result[value] = big.NewRat(w, all)
	}
	return result
}

func plainPool(n, sides int64, score func(rising []int64) int64) plain {
	var pascal [12][12]int64
	for left := range n + 1 {
		for k := range left + 1 {
			pascal[left][k] = choose(left, k)
		}
	}
	return throws(n, sides, func(left, k int64) int64 { return pascal[left][k] }, score)
}

func howMany(dice []int64, low, high int64) (n int64) {
	for _, face := range dice {
		n += yes(low <= face && face <= high)
	}
	return n
}

// groups returns the sizes of the sets, smallest first.
func groups(rising []int64) (sizes []int64) {
	for i, face := range rising {
		if i == 0 || face != rising[i-1] {
			sizes = append(sizes, 0)
		}
		sizes[len(sizes)-1]++
	}
	slices.Sort(sizes)
	return sizes
}

func digitsFalling(rising []int64) (n int64) {
	for _, digit := range slices.Backward(rising) {
		n = 10*n + digit
	}
	return n
}

// bestFew sums the highest of some dice. It keeps those so far as digits in base 1000.
func bestFew(kept int, dice ...plain) plain {
	unpack := func(state int64) (faces []int64) {
		for ; state > 0; state /= 1000 {
			faces = append(faces, state%1000)
		}
		return faces
	}
	states := sure(0)
	for _, die := range dice {
		states = states.with(die, func(state, face int64) (next int64) {
			faces := slices.Sorted(slices.Values(append(unpack(state), face)))
			for _, face := range faces[max(len(faces)-kept, 0):] {
				next = 1000*next + face
			}
			return next
		})
	}
	return states.each(func(state int64) (sum int64) {
		for _, face := range unpack(state) {
			sum += face
		}
		return sum
	})
}

// keepThree counts the throws of seven dice for each three that can be the highest.
func keepThree(die plain) plain {
	faces, all := slices.Sorted(maps.Keys(die)), die[slices.Max(slices.Collect(maps.Keys(die)))].Denom()
	sums, below := map[int64]*big.Int{}, new(big.Int)
	weights := make([]*big.Int, len(faces))
	for i, face := range faces {
		weights[i] = new(big.Int).Quo(new(big.Int).Mul(die[face].Num(), all), die[face].Denom())
	}
	power := func(n *big.Int, k int64) *big.Int { return new(big.Int).Exp(n, big.NewInt(k), nil) }
	note := func(sum int64, factors ...*big.Int) {
		product := big.NewInt(1)
		for _, factor := range factors {
			product.Mul(product, factor)
		}
		sums[sum] = product.Add(product, cmp.Or(sums[sum], new(big.Int)))
	}
	for i, third := range faces {
		var others [3]*big.Int // by how many dice beat the third: the ways to place those, and for the rest to make it the third
		for above := range int64(3) {
			others[above] = new(big.Int)
			for equal := 3 - above; equal <= 7-above; equal++ {
				term := big.NewInt(choose(7, above) * choose(7-above, equal))
				others[above].Add(others[above], term.Mul(term.Mul(term, power(weights[i], equal)), power(below, 7-above-equal)))
			}
		}
		note(3*third, others[0])
		for j := i + 1; j < len(faces); j++ {
			note(2*third+faces[j], others[1], weights[j])
			for k := i + 1; k < len(faces); k++ {
				note(third+faces[j]+faces[k], others[2], weights[j], weights[k])
			}
		}
		below.Add(below, weights[i])
	}
	result := plain{}
	for sum, w := range sums {
		result[sum] = new(big.Rat).SetFrac(w, power(all, 7))
	}
	return result
}

// remembered gives a recursive function of two numbers a memory.
func remembered(f func(self func(a, b int64) plain, a, b int64) plain) (self func(a, b int64) plain) {
	known := map[[2]int64]plain{}
	self = func(a, b int64) plain {
		if known[[2]int64{a, b}] == nil {
			known[[2]int64{a, b}] = f(self, a, b)
		}
		return known[[2]int64{a, b}]
	}
	return self
}

func blow(hits int64, sides, bonus int64) plain {
	return oneIn(hits, 20).with(plainDie(sides), func(hit, die int64) int64 { return hit * (die + bonus) })
}

// plainFight leaves out the rounds in which both miss, as they change nothing.
func plainFight() func(mine, theirs int64) plain {
	round := blow(12, 8, 2).with(blow(10, 6, 1), func(dealt, taken int64) int64 { return 100*dealt + taken }).without(0)
	return remembered(func(fight func(a, b int64) plain, mine, theirs int64) plain {
		return round.then(func(both int64) plain {
			if both/100 >= theirs || both%100 >= mine {
				return sure(yes(both/100 >= theirs))
			}
			return fight(mine-both%100, theirs-both/100)
		})
	})
}

// blowsToFell is how many rounds one side needs, with most standing for any more.
func blowsToFell(blow plain, hits, most int64) plain {
	return remembered(func(fell func(a, b int64) plain, hits, left int64) plain {
		if hits <= 0 || left == 0 {
			return sure(0)
		}
		return blow.then(func(harm int64) plain { return fell(hits-harm, left-1) }).each(func(n int64) int64 { return n + 1 })
	})(hits, most)
}

// plainTroll solves, for each number of my hits in turn, the equations of the troll's by Gauss-Jordan elimination.
func plainTroll(hits int64) plain {
	wins := map[[2]int64]*big.Rat{}
	for mine := int64(1); mine <= hits; mine++ {
		rows := make([][]*big.Rat, hits+1) // column 0 is the right-hand side
		for its := int64(1); its <= hits; its++ {
			for column := range hits + 1 {
				rows[its] = append(rows[its], big.NewRat(yes(column == its), 1))
			}
			for dealt, p := range blow(12, 8, 2) {
				for taken, q := range blow(10, 6, 1) {
					both, left := new(big.Rat).Mul(p, q), min(its+1, hits)-dealt
					switch row := rows[its]; {
					case left <= 0:
						row[0].Add(row[0], both)
					case taken == 0:
						row[left].Sub(row[left], both)
					case taken < mine:
						row[0].Add(row[0], both.Mul(both, wins[[2]int64{mine - taken, left}]))
					}
				}
			}
		}
		for pivot := hits; pivot >= 1; pivot-- {
			for _, row := range slices.Concat(rows[1:pivot], rows[pivot+1:]) {
				factor := new(big.Rat).Quo(row[pivot], rows[pivot][pivot])
				for column := int64(0); column <= pivot && factor.Sign() != 0; column++ {
					row[column].Sub(row[column], new(big.Rat).Mul(factor, rows[pivot][column]))
				}
			}
		}
		for its := int64(1); its <= hits; its++ {
			wins[[2]int64{mine, its}] = new(big.Rat).Quo(rows[its][0], rows[its][its])
		}
	}
	return withChance(wins[[2]int64{hits, hits}])
}

func withChance(p *big.Rat) plain { return plain{1: p, 0: new(big.Rat).Sub(big.NewRat(1, 1), p)} }

func plainRisk(ours, theirs int64) plain {
	return plainPool(ours, 6, digitsFalling).with(plainPool(theirs, 6, digitsFalling), func(a, b int64) (wins int64) {
		x, y := strconv.FormatInt(a, 10), strconv.FormatInt(b, 10)
		for i := range min(len(x), len(y)) {
			wins += yes(x[i] > y[i])
		}
		return wins
	})
}

// plainCancel goes down from a face, until the action dice show one more often than the danger dice.
func plainCancel(face int64) func(action, danger int64) plain {
	if face == 0 {
		return func(_, _ int64) plain { return sure(0) }
	}
	lower, showing := plainCancel(face-1), plainSums(11, oneIn(1, face))
	return remembered(func(_ func(a, b int64) plain, action, danger int64) plain {
		return showing[action].with(showing[danger], func(a, d int64) int64 { return 100*a + d }).then(func(both int64) plain {
			if both/100 > both%100 {
				return sure(face)
			}
			return lower(action-both/100, danger-both%100)
		})
	})
}

// chainOf adds what a die scores while it shows one of the top faces, with so many extra rolls at most.
func chainOf(sides, top int64, extra int, score func(face int64) int64) plain {
	sum := plainDie(sides).each(score)
	for range extra {
		rest := sum
		sum = plainDie(sides).then(func(face int64) plain {
			if face < top {
				return sure(score(face))
			}
			return rest.each(func(n int64) int64 { return n + score(face) })
		})
	}
	return sum
}

func plainRecipes() map[string]func() plain {
	all := plainDiceRecipes()
	maps.Copy(all, plainPoolRecipes())
	maps.Copy(all, plainLoopRecipes())
	return all
}

func plainDiceRecipes() map[string]func() plain {
	d6, d10, d20 := plainDie(6), plainDie(10), plainDie(20)
	return map[string]func() plain{
		"2d20kh1 + 5 >= 15":                  func() plain { return oneIn(400-9*9, 400) },
		"4d6kh3":                             func() plain { return plainKeep(4, 6, 3) },
		"max(pool(6, 4d6kh3))":               func() plain { return bestFew(1, slices.Repeat([]plain{plainKeep(4, 6, 3)}, 6)...) },
		"total(2, reroll(d6, it <= 2))":      func() plain { return d6.rerolling(1, 2).times(2) },
		"max(pool(2, reroll(d20, it == 1)))": func() plain { return d20.rerolling(1).with(d20.rerolling(1), higher) },
		"item(pool(3, d20), 2)":              func() plain { return plainPool(3, 20, func(dice []int64) int64 { return dice[1] }) },
		"4dF + 2 >= 3":                       func() plain { return oneIn((81-19)/2, 81) },
		"max(d8!, d6!)":                      func() plain { return plainExploding(8).with(plainExploding(6), higher) },
		"d6! - d6!": func() plain {
			return plainExploding(6).with(plainExploding(6), func(a, b int64) int64 { return a - b })
		},
		"7d10!kh3":                    func() plain { return keepThree(plainExploding(10)) },
		"explode(d100, it >= 96)":     func() plain { return chainOf(100, 96, 10, func(face int64) int64 { return face }) },
		"until(d6 - d6, it != 0) > 0": func() plain { return oneIn(1, 2) },
		"count(20, reroll(d6, it == 1) >= 3 and d6 >= 4 and d6 < 5)": func() plain { return oneIn(7*1*2, 9*2*3).times(20) },
		"bonus_die(45).passed": func() plain {
			return d10.then(func(units int64) plain {
				one := d10.each(func(tens int64) int64 { return (tens%10*10+units%10+99)%100 + 1 })
				return one.with(one, func(a, b int64) int64 { return yes(a <= 45 || b <= 45) })
			})
		},
		"action(2).beaten": func() plain { return d6.then(func(die int64) plain { return oneIn(die+1, 10).times(2) }) },
	}
}

func plainPoolRecipes() map[string]func() plain {
	noOnes := func(sides int64) plain { return plainDie(sides).each(func(n int64) int64 { return n * yes(n > 1) }) }
	sets := func(dice []int64) int64 { return digitsFalling(groups(dice)) }
	return map[string]func() plain{
		"count(pool(8, d10, again = it == 10), it >= 8)": func() plain {
			return chainOf(10, 10, 10, func(face int64) int64 { return yes(face >= 8) }).times(8)
		},
		"max(0, total(7, d[-1,0,0,0,0,1,1,1,1,1]))": func() plain {
			return plainPool(7, 10, func(dice []int64) int64 { return max(0, howMany(dice, 6, 10)-howMany(dice, 1, 1)) })
		},
		"vampire(8).successes": func() plain {
			return plainPool(8, 10, func(dice []int64) int64 { return howMany(dice, 6, 10) + howMany(dice, 10, 10)/2*2 })
		},
		"shadowrun(6).disaster":                          func() plain { return oneIn(15*3*3+6*3+1, 6*6*6*6*6*6) }, // four, five or six 1s, and the rest 2-4
		"count(6, reroll(d6, it != 1 and it != 6) == 6)": func() plain { return oneIn(6+4, 36).times(6) },
		"highest(pool(4, d6), 2)":                        func() plain { return plainPool(4, 6, func(dice []int64) int64 { return digitsFalling(dice[2:]) }) },
		"sum(highest(keep([d6, d8, d8, d10, d12], it > 1), 2))": func() plain {
			return bestFew(2, noOnes(6), noOnes(8), noOnes(8), noOnes(10), noOnes(12))
		},
		"count(sets(pool(10, d10)), it >= 2)": func() plain {
			return plainPool(10, 10, func(dice []int64) int64 { return howMany(groups(dice), 2, 10) })
		},
		"matches(pool(10, d10))": func() plain { return plainPool(10, 10, func(dice []int64) int64 { return slices.Max(groups(dice)) }) },
		"highest_set(8).height": func() plain {
			return plainPool(8, 10, func(dice []int64) (height int64) {
				for i, face := range dice[1:] {
					height = max(height, face*yes(face == dice[i]))
				}
				return height
			})
		},
		"ties(10).tied": func() plain {
			return plainPool(10, 10, func(dice []int64) int64 { return howMany(dice, dice[9], dice[9]) })
		},
		"sets(pool(5, d6))":               func() plain { return plainPool(5, 6, sets) },
		"straight(pool(5, d6)) == 5":      func() plain { return oneIn(2*120, 7776) },
		"beats(pool(3, d6), pool(2, d6))": func() plain { return plainRisk(3, 2) },
		"overdrive(11, 11).best":          func() plain { return plainCancel(6)(11, 11) },
		"face_to_face(4, 13, 2, 11).hits": func() plain {
			theirs := plainDie(20).each(func(n int64) int64 { return n * yes(n <= 11) })
			return theirs.with(theirs, higher).then(func(best int64) plain { return oneIn(13-best, 20).times(4) })
		},
		"count(draw(7, library), it.land)": func() plain {
			lands := plain{}
			for n := range int64(8) {
				lands[n] = big.NewRat(choose(24, n)*choose(36, 7-n), choose(60, 7))
			}
			return lands
		},
		"max(draw(2, modifier).bonus)": func() plain {
			cards := []int64{-2, -1, -1, -1, -1, -1, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 2}
			return throws(2, 18, func(_, k int64) int64 { return choose(1, k) }, func(hand []int64) int64 { return cards[hand[1]-1] })
		},
		"sets(draw(5, deck).rank)": func() plain {
			return throws(5, 13, func(_, k int64) int64 { return [...]int64{1, 4, 6, 4, 1, 0}[k] }, sets)
		},
	}
}

func plainLoopRecipes() map[string]func() plain {
	d6 := plainDie(6)
	return map[string]func() plain{
		"fight(20, 20).won": func() plain { return plainFight()(20, 20) },
		"fight(20, 20).rounds": func() plain {
			return blowsToFell(blow(12, 8, 2), 20, 20).with(blowsToFell(blow(10, 6, 1), 20, 20), func(a, b int64) int64 { return min(a, b) })
		},
		"fight(3d8, 4d8).won": func() plain {
			fight := plainFight()
			return plainDie(8).times(3).then(func(mine int64) plain {
				return plainDie(8).times(4).then(func(theirs int64) plain { return fight(mine, theirs) })
			})
		},
		"troll(20, 20).won": func() plain { return plainTroll(20) },
		"death_saves().lives": func() plain {
			return remembered(func(saves func(a, b int64) plain, passed, failed int64) plain {
				if passed >= 3 || failed >= 3 {
					return sure(yes(passed >= 3))
				}
				return plainDie(20).then(func(n int64) plain { return saves(passed+yes(n >= 10)+2*yes(n == 20), failed+yes(n < 10)+yes(n == 1)) })
			})(0, 0)
		},
		"challenge().passed": func() plain { return oneIn(12, 20).times(8).is(func(n int64) bool { return n >= 6 }) },
		"usage(12).uses": func() plain { // a sum of geometric counts, cut off past all that is listed
			const most = 90
			uses := sure(0)
			for sides := int64(4); sides <= 12; sides += 2 {
				uses = uses.with(blowsToFell(oneIn(2, sides), 1, most), func(a, b int64) int64 { return min(a+b, most) })
			}
			return uses
		},
		"saving_roll().sum": func() plain {
			return remembered(func(rest func(a, b int64) plain, sum, _ int64) plain {
				return d6.with(d6, func(a, b int64) int64 { return 10*a + b }).then(func(both int64) plain {
					if next := sum + both/10 + both%10; both%11 == 0 && next < 80 {
						return rest(next, 0)
					}
					return sure(sum + both/10 + both%10)
				})
			})(0, 0)
		},
		"invasion(10, 10).taken": func() plain {
			battle := remembered(func(_ func(a, b int64) plain, ours, theirs int64) plain { return plainRisk(ours, theirs) })
			return remembered(func(war func(a, b int64) plain, ours, theirs int64) plain {
				if ours == 0 || theirs == 0 {
					return sure(yes(theirs == 0))
				}
				return battle(min(ours, 3), min(theirs, 2)).then(func(wins int64) plain { return war(ours-min(ours, theirs, 2)+wins, theirs-wins) })
			})(10, 10)
		},
		"yahtzee().made": func() plain { return withChance(big.NewRat(2783176, 60466176)) }, // the well-known figure
		"craps().won":    func() plain { return oneIn(244, 495) },
		"pig(20).score": func() plain {
			return remembered(func(turn func(a, b int64) plain, score, _ int64) plain {
				if score >= 20 {
					return sure(score)
				}
				return d6.then(func(die int64) plain {
					if die == 1 {
						return sure(0)
					}
					return turn(score+die, 0)
				})
			})(0, 0)
		},
	}
}
