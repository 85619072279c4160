// Package user uses generated packages as a program would, by the names that the docs promise.
package user

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"generated/rules/awkward"
	"generated/rules/edges"
	"generated/rules/small"
)

// faces is a Roller that shows the given faces in turn.
type faces []int

func (f *faces) IntN(int) int {
	face := (*f)[0]
	*f = (*f)[1:]
	return face - 1
}

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

var _ small.Roller = (*rand.Rand)(nil)

func Example_tables() {
	fmt.Println(small.LookupArmor(small.ArmorChainmail).Move, small.ArmorPlateShield.Row().AC, small.AllArmor())
	fmt.Println(small.LookupLevel(2500))
	fmt.Println(small.LookupLevel(-1))
	fmt.Println(small.RollLocation(&faces{5}).Damage.Get())
	fmt.Println(small.RollLocationWith(&faces{5}, math.MaxInt).Part, small.RollLocationWith(&faces{5}, math.MinInt).Part)
	fmt.Println(small.RollLoot(&faces{1}))
	fmt.Println(small.ExpandLoot(&faces{1, 3, 4}))
	// Output:
	// 9 1 [Plate + shield Chainmail]
	// {2 2/3} true
	// {0 0} false
	// 2d6+1 true
	// Hat Body
	// {{2d6} coins}
	// {7 coins} <nil>
}

func Example_procedure() {
	in := small.NewAttackInput(small.ArmorChainmail)
	result, err := small.Attack(&faces{2, 3, 5, 6, 1}, in)
	fmt.Println(result.Hit, result.Where.Part, result.WhereKey, result.Damage, err)
	in.Bonus = 3
	_, err = small.Attack(&faces{}, in)
	fmt.Println(err)
	// Output:
	// true Head 5 8 <nil>
	// attack, input bonus: 3 is above the highest allowed, 2
}

func Example_noValue() {
	fmt.Println(small.Armor(0), small.Armor(200), small.LookupArmor(0), small.Armor(200).Row(), small.Armor(3).ID() == "")
	_, err := small.Attack(&faces{}, small.AttackInput{})
	fmt.Println(err)
	_, err = small.Attack(nil, small.NewAttackInput(small.ArmorChainmail))
	fmt.Println(err)
	_, err = small.ExpandLoot(nil)
	fmt.Println(err)
	_, err = edges.GivenDice(&faces{}, edges.GivenDiceInput{})
	fmt.Println(err)
	_, err = small.ParseArmor("silk")
	fmt.Println(err)
	fmt.Println(small.RollLocation(nil) == small.LocationRow{}, small.Dice{}.Roll(&faces{}), small.Fraction{}, small.RollLocation(&faces{99}).Part == "")
	fmt.Println(awkward.LookupSelect(1, 0))
	// Output:
	// Armor(0) Armor(200) {0 0} {0 0} true
	// attack, input armor: Armor(0) is not a value of armor
	// the Roller is nil
	// the Roller is nil
	// given_dice, input dice: no dice are given
	// armor has no value "silk"
	// true 0 0 true
	// 0 false
}

func Example_json() {
	var in struct {
		Armor small.Armor
		Dice  small.Dice
		Share small.Fraction
	}
	fmt.Println(json.Unmarshal([]byte(`{"Armor": "PLATE/shield", "Dice": "2D6 + 1", "Share": "4/-6"}`), &in))
	text, _ := json.Marshal(in)
	fmt.Println(string(text))
	_, err := json.Marshal(small.Armor(9))
	fmt.Println(err != nil)
	// Output:
	// <nil>
	// {"Armor":"plate_shield","Dice":"2d6+1","Share":"-2/3"}
	// true
}

func Example_awkwardNames() {
	fmt.Println(awkward.TypeSwordPlus1, awkward.TypeSwordMinus1, awkward.TypeBär, awkward.TypeBR, awkward.Type2nd, awkward.Type1_2, awkward.X武器_剣)
	fmt.Println(awkward.ABC, awkward.ABC_2, awkward.MapRow_2, awkward.Roller_2(1), awkward.LookupMap(awkward.MapNil).A1_2)
	// Output:
	// Sword +1 Sword -1 Bär Br 2nd 1 2 剣
	// b c c Row x 4
}

func Example_bigFraction() {
	row, _ := edges.LookupLongOdds(2)
	fmt.Println(row.AllSixes.Rat().Denom().BitLen(), row.AllSixes.Float64() > 0, edges.BigFraction("").Rat())
	// Output: 104 true 0/1
}

func Example_diceThatFail() {
	row, _ := edges.LookupOdd(1)
	fmt.Println(row.Dice.TryRoll(&faces{5, 3}))
	fmt.Println(row.Dice.TryRoll(&faces{5, 1}))
	fmt.Println(row.Dice.Roll(&faces{5, 1}))
	// Output:
	// 2 <nil>
	// 0 division by zero
	// 0
}

func TestParseDice(t *testing.T) {
	for text, want := range map[string]int{"d6": 2, "3D8": 9, " 2d6 − 1 ": 4, "d%+10": 12, "7": 7, "0d6+1": 1} {
		if dice, err := small.ParseDice(text); err != nil || dice.Roll(&faces{2, 3, 4}) != want {
			t.Errorf("%q gives %v, %v; want a roll of %d", text, dice, err, want)
		}
	}
	for _, text := range []string{"", "d", "d0", "2d", "d66!", "10001d6", "d1000001", "d6+", "1 2d6", "4d6kh3kh", "d6*", "(d6", "floor(d6/0)", "d[]", "999999*999999*d6", "6000d6+6000d6", "d6+99999999999999999999"} {
		if dice, err := small.ParseDice(text); err == nil {
			t.Errorf("%q gives %v; want an error", text, dice)
		}
	}
	for n := 1; n <= 9; n++ {
		row, _ := edges.LookupOdd(n)
		if dice, err := edges.ParseDice(strings.ToUpper(row.Dice.String())); dice != row.Dice {
			t.Errorf("%v comes back as %#v, %v", row.Dice, dice, err)
		}
	}
}

func TestFractionsCompareByValue(t *testing.T) {
	row, _ := small.LookupLevel(0)
	half, _ := small.NewFraction(-3, -6)
	zero, _ := small.NewFraction(0, 5)
	if half != row.Share || zero != (small.Fraction{}) || half.Cmp(zero) != 1 || half.Float64() != 0.5 || zero.Den() != 1 {
		t.Errorf("got %#v and %#v", half, zero)
	}
	for _, terms := range [][2]int{{1, 0}, {math.MinInt, -1}, {1, math.MinInt}} {
		if f, err := small.NewFraction(terms[0], terms[1]); err == nil {
			t.Errorf("%v gives %v; want an error", terms, f)
		}
	}
}
