package user

import (
	"bytes"
	"database/sql"
	"database/sql/driver"
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"testing"

	"generated/rules/byid"
	"generated/rules/edges"
	"generated/rules/edited"
	"generated/rules/later"
	"generated/rules/small"
)

func Example_observer() {
	small.ObserveAttack(&faces{2, 3, 5, 6, 1}, small.NewAttackInput(small.ArmorChainmail), func(step small.ObservedStep) {
		fmt.Println(step.ID, step.Dice, step.Value, step.Sentence)
	})
	// Output:
	// hit [{6 2} {6 3}] true Roll 2d6 plus the bonus, to beat 9 less AC.
	// where [{6 5}] {Head {2d6+1 true}} Roll the location.
	// damage [{6 6} {6 1}] 8 A hit does that location's damage.
}

func Example_listing() {
	for _, listed := range small.ListLocation() {
		fmt.Println(listed.Low, listed.High, listed.Weight, listed.OutOf, listed.Row.Part)
	}
	// Output:
	// 1 4 4 6 Body
	// 5 5 1 6 Head
	// 6 6 1 6 Hat
}

func Example_errors() {
	in := small.NewAttackInput(small.ArmorChainmail)
	in.Bonus = 3
	_, err := small.Attack(&faces{}, in)
	var failure *small.RuleError
	fmt.Println(errors.Is(err, small.ErrBadInput), errors.Is(err, small.ErrNoRow), errors.As(fmt.Errorf("turn 3: %w", err), &failure))
	fmt.Printf("%q %q %q %q\n", failure.Procedure, failure.Input, failure.Step, failure.Message)
	// Output:
	// true false true
	// "attack" "bonus" "" "3 is above the highest allowed, 2"
}

func Example_namesGiveWay() {
	_, err := later.ObservedStep(nil, later.NewObservedStepInput(5))
	var failure *later.RuleError_2
	fmt.Println(errors.Is(err, later.ErrNoRow_2), errors.As(err, &failure), failure.Step, later.ErrNoRow, later.RuleErrorTypo, len(later.ListText_2()))
	// Output: true true x No row Typo 2
}

type always int

func (n always) IntN(int) int { return int(n) }

func TestABadRollerIsAnError(t *testing.T) {
	for _, r := range []small.Roller{always(-1), always(6), always(math.MinInt), nil} {
		in := small.NewAttackInput(small.ArmorChainmail)
		result, err := small.Attack(r, in)
		_, observedErr := small.ObserveAttack(r, in, func(step small.ObservedStep) { t.Errorf("%v: told of %v", r, step) })
		_, expandErr := small.ExpandLoot(r)
		for _, err := range []error{err, observedErr, expandErr} {
			if !errors.Is(err, small.ErrBadRoller) {
				t.Errorf("%v gives the error %v", r, err)
			}
		}
		dice, _ := small.ParseDice("d6")
		if result != (small.AttackResult{}) || small.RollLocation(r) != (small.LocationRow{}) || dice.Roll(r) != 0 {
			t.Errorf("%v gives results", r)
		}
	}
}

func TestDiceMeasures(t *testing.T) {
	for text, want := range map[string][3]float64{
		"2d6+1": {3, 13, 8}, "7": {7, 7, 7}, "0": {0, 0, 0}, "d%": {1, 100, 50.5}, "4dF": {-4, 4, 0}, "d66": {11, 66, 38.5},
		"4d6kh3": {3, 18, 15869.0 / 1296}, "4d6dl1": {3, 18, 15869.0 / 1296}, "2d20kl1": {1, 20, 7.175}, "2d20dh": {1, 20, 7.175},
		"d6!": {1, 66, 4.2 * (1 - math.Pow(6, -11))}, "d[2,3,3,4,4,5]": {2, 5, 3.5}, "d[0..9]": {0, 9, 4.5},
		"d6 - d4": {-3, 5, 1}, "10 × (d6 + 2)": {30, 80, 55}, "-d6*d4": {-24, -1, -8.75},
	} {
		dice, err := small.ParseDice(text)
		if err != nil || float64(dice.Min()) != want[0] || float64(dice.Max()) != want[1] || !(math.Abs(dice.Mean()-want[2]) < 1e-9) {
			t.Errorf("%s is from %d to %d with mean %v (error: %v); want %v", text, dice.Min(), dice.Max(), dice.Mean(), err, want)
		}
	}
	if dice, _ := small.ParseDice("ceil(d6/2)"); dice.Min() != 1 || dice.Max() != 3 || !math.IsNaN(dice.Mean()) {
		t.Errorf("%v is from %d to %d with mean %v", dice, dice.Min(), dice.Max(), dice.Mean())
	}
}

// Dice that one package has code for must roll alike in a package that has only their text.
func TestDiceOutliveTheirCell(t *testing.T) {
	for _, saved := range byid.ListSpell() {
		compiled := saved.Row.Harm
		read, err := small.ParseDice(compiled.String())
		if err != nil || read.Min() != compiled.Min() || read.Max() != compiled.Max() || math.Abs(read.Mean()-compiled.Mean()) > 1e-9 {
			t.Errorf("%v comes back as %v, from %d to %d with mean %v (error: %v)", compiled, read, read.Min(), read.Max(), read.Mean(), err)
		}
		for seed := range uint64(200) {
			if got, want := read.Roll(seeded(seed)), compiled.Roll(seeded(seed)); got != want {
				t.Fatalf("%v rolls %d, want %d", read, got, want)
			}
		}
	}
	if row, _ := edges.LookupOdd(1); !math.IsNaN(row.Dice.Mean()) {
		t.Errorf("%v can fail, and yet has the mean %v", row.Dice, row.Dice.Mean())
	}
}

func TestASavedGameOutlivesAnInsertedRow(t *testing.T) {
	type game[Monster comparable, Dice, Fraction any] struct {
		Boss  Monster
		Pack  []Monster
		Kills map[Monster]int
		Harm  Dice
		Share Fraction
	}
	half, _ := byid.NewFraction(1, 2)
	before := game[byid.Monster, byid.Dice, byid.Fraction]{
		byid.MonsterGhoul, byid.AllMonster(), map[byid.Monster]int{byid.MonsterGhoul: 2}, byid.MonsterGhoul.Row().Bite, half}
	var saved bytes.Buffer
	var after game[edited.Monster, edited.Dice, edited.Fraction]
	if err := errors.Join(gob.NewEncoder(&saved).Encode(before), gob.NewDecoder(&saved).Decode(&after)); err != nil {
		t.Fatal(err)
	}
	if int(byid.MonsterGhoul) == int(edited.MonsterGhoul) || fmt.Sprint(after) != "{Ghoul [Bat Ghoul] map[Ghoul:2] 3d4kh2 1/2}" {
		t.Errorf("gob gives back %v", after)
	}

	stored, err := driver.DefaultParameterConverter.ConvertValue(byid.MonsterGhoul)
	var scanned edited.Monster
	if err := errors.Join(err, sql.Scanner(&scanned).Scan(stored)); err != nil || stored != "ghoul" || scanned != edited.MonsterGhoul {
		t.Errorf("SQL stores %v and gives back %v, %v", stored, scanned, err)
	}
	if err := scanned.Scan(int64(2)); !errors.Is(err, edited.ErrBadInput) {
		t.Errorf("a stored position gives %v", err)
	}
}

func TestJSONByID(t *testing.T) {
	const want = `{"foe":{"hit_dice":1,"bite":"d2","share":"1/3","armor":null},"pack":[],"who":"bat"}`
	result, _ := byid.Meet(seeded(1), byid.NewMeetInput(nil))
	text, err := json.Marshal(result)
	var back byid.MeetResult
	back.FoeKey = result.FoeKey
	if err := errors.Join(err, json.Unmarshal(text, &back)); err != nil || string(text) != want || !reflect.DeepEqual(back, result) {
		t.Errorf("got %s, and back %v, %v", text, back, err)
	}
}
