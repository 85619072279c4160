package compiler_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"maps"
	"slices"

	"github.com/tablec/tablec/compiler"
)

func ExampleLoad() {
	book, err := compiler.Load("builtin:blackmoor")
	if err != nil {
		log.Fatal(err)
	}
	row, err := book.Lookup("armor", "Chainmail")
	if err != nil {
		log.Fatal(err)
	}
	var armor struct{ AC, Move int }
	if err := json.Unmarshal(row.JSON, &armor); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%+v\n", armor)
	// Output: {AC:4 Move:9}
}

func ExampleParse() {
	_, err := compiler.Parse("weather.toml", []byte(`[table.weather]
roll = "2d6"
rows = [["2-6", "Rain"], ["8-12", "Sun"]]`))
	if faults, ok := errors.AsType[*compiler.Error](err); ok {
		fmt.Println(faults.Diagnostics[0])
	}
	// Output: weather.toml:2:8: error: no row of weather holds 7, which 2d6 gives 1/6 (16.7%) of the time [gap]
}

func ExampleRulebook_Lookup() {
	book, err := compiler.Load("builtin:skirmish")
	if err != nil {
		log.Fatal(err)
	}
	_, err = book.Lookup("distance", "-5")
	fmt.Println(errors.Is(err, compiler.ErrNoRow))
	// Output: true
}

// lowest always rolls a die's first face. A real program would pass rand.New(rand.NewPCG(seed, 0)).
type lowest struct{}

func (lowest) IntN(int) int { return 0 }

func ExampleRulebook_Roll() {
	book, err := compiler.Load("builtin:blackmoor")
	if err != nil {
		log.Fatal(err)
	}
	roll, err := book.Roll("morale(modifier = 2).passed", lowest{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(roll.Dice, roll.Text)
	// Output: [{6 1} {6 1}] No
}

func ExampleRulebook_Odds() {
	odds, err := new(compiler.Rulebook).Odds("2d2", false)
	if err != nil {
		log.Fatal(err)
	}
	for _, outcome := range odds.Outcomes {
		fmt.Println(outcome.Text, outcome.P)
	}
	fmt.Println("mean", odds.Mean.RatString())
	// Output:
	// 2 1/4
	// 3 1/2
	// 4 1/4
	// mean 3
}

func ExampleRulebook_Generate() {
	book, err := compiler.Load("builtin:arcade")
	if err != nil {
		log.Fatal(err)
	}
	files, _, err := book.Generate(compiler.Options{Only: []string{"pdf"}, Paper: "a4"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(slices.Sorted(maps.Keys(files)))
	// Output: [reference.pdf screen.pdf]
}
