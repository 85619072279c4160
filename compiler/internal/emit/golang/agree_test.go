package golang_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/dev/booktest"
	"github.com/tablec/tablec/compiler/internal/dev/corpus"
	"github.com/tablec/tablec/compiler/internal/emit/golang"
	"github.com/tablec/tablec/compiler/internal/model"
)

var (
	randomSeed  = flag.Uint64("seed", 1, "of the random procedures")
	randomCount = flag.Int("procedures", 100, "how many random procedures to try")
)

// TestGeneratedPackages builds every test rulebook in one module, since starting the go command is what takes the time.
func TestGeneratedPackages(t *testing.T) {
	books := map[string]*model.Book{
		"corpus":  booktest.Compile(t, corpus.Loops()+corpus.Unbounded()),
		"printed": booktest.Compile(t, corpus.Printed()),
		"random":  booktest.Compile(t, corpus.Random(*randomSeed, *randomCount)),
		"loops":   booktest.Compile(t, corpus.RandomLoops(*randomSeed, *randomCount/2)),
		"extreme": booktest.Compile(t, extremeBook(*randomSeed, *randomCount)),
		"large":   booktest.Compile(t, largeBook(300, 1)),
	}
	for _, name := range []string{"blackmoor", "skirmish", "colour-melee", "wilderness", "arcade"} {
		books[golang.PackageName(name)] = booktest.Open(t, "builtin:"+name)
	}
	for _, name := range []string{"awkward", "edges", "budget", "text", "small", "later", "keys", "rounds"} {
		books[name] = booktest.Open(t, "testdata/"+name+".toml")
	}
	saved, _ := os.ReadFile("testdata/saved.toml")
	books["byid"] = booktest.Compile(t, string(saved))
	books["edited"] = booktest.Compile(t, strings.NewReplacer(`["Bat",`, `["Rat", 1, "d3", 0], ["Bat",`, "3d4kh2", "d8").Replace(string(saved)))
	m := newModule(t, books)

	t.Run("agree with the interpreter", func(t *testing.T) {
		var all []trial
		for _, pkg := range slices.Sorted(maps.Keys(books)) {
			all = append(all, trialsOf(pkg, books[pkg])...)
		}
		m.try(t, all)
	})
	t.Run("serve a program", func(t *testing.T) { m.run(t, nil, "go", "test", "-vet=off", "./user") })
	t.Run("pass vet", func(t *testing.T) { m.run(t, nil, "go", "vet", "./rules/...") })
	t.Run("pass staticcheck", func(t *testing.T) {
		command := exec.Command("go", "tool", "-n", "staticcheck")
		command.Env = append(os.Environ(), "GOPROXY=off")
		staticcheck, err := command.Output()
		if err != nil {
			t.Skip("staticcheck is not in the module cache; `go tool staticcheck -version` fetches it")
		}
		// A rule may work out a value and then replace it unread (SA4006, SA4017), and so then does its code.
		m.run(t, nil, strings.TrimSpace(string(staticcheck)), "-checks=inherit,-SA4006,-SA4017", "./rules/...")
	})
}

// try has the driver make each call, and compares its replies.
func (m module) try(t *testing.T, trials []trial) {
	var requests bytes.Buffer
	for _, call := range trials {
		if err := json.NewEncoder(&requests).Encode(call); err != nil {
			t.Fatal(err)
		}
	}
	replies := strings.Split(strings.TrimSuffix(m.run(t, requests.Bytes(), "go", "run", "./driver"), "\n"), "\n")
	if len(replies) != len(trials) {
		t.Fatalf("%d replies to %d calls", len(replies), len(trials))
	}
	reported := map[string]bool{}
	for i, call := range trials {
		if replies[i] != call.want && !reported[call.Function] {
			reported[call.Function] = true
			t.Errorf("%s%.300s with seed %d\n got %.400s\nwant %.400s", call.Function, call.Args, call.Seed, replies[i], call.want)
		}
	}
	t.Logf("%d calls", len(trials))
}
