package compiler_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"go/types"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/tablec/tablec/compiler"
	"github.com/tablec/tablec/compiler/cli"
)

var record = flag.Bool("record", false, "add what is new to the lists in testdata; nothing is ever taken out")

const module = "github.com/tablec/tablec/"

// keep fails if a line of a list is no longer true, or if something that is now true is not in the list.
func keep(t *testing.T, path string, now []string) {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	promised := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' })
	slices.Sort(now)
	for _, line := range promised {
		if _, kept := slices.BinarySearch(now, line); !kept {
			t.Errorf("programs rely on this, and it is gone or has changed: %s", line)
		}
	}
	all := slices.Compact(slices.Sorted(slices.Values(append(now, promised...))))
	if *record {
		if err := os.WriteFile(path, []byte(strings.Join(all, "\n")+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	} else if len(all) > len(promised) {
		t.Errorf("%s lacks %d new lines; if they are meant for good, run: go test ./compiler -record", path, len(all)-len(promised))
	}
}

func TestExportedNamesStay(t *testing.T) {
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes}, module+"...")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatal("the packages do not load: ", err)
	}
	var names []string
	for _, pkg := range loaded {
		if pkg.Name != "main" && !strings.Contains(pkg.PkgPath, "/internal/") {
			names = append(names, exported(pkg.Types)...)
		}
	}
	for _, name := range names {
		if strings.Contains(name, "/internal/") {
			t.Errorf("an internal type is exported: %s", name)
		}
	}
	keep(t, "testdata/names.txt", names)
}

// exported lists a package's names, fields and methods, with their types but not the names of parameters.
func exported(pkg *types.Package) (lines []string) {
	spell := func(t types.Type) string { return types.TypeString(t, types.RelativeTo(pkg)) }
	tuple := func(vars *types.Tuple) string {
		var each []string
		for v := range vars.Variables() {
			each = append(each, spell(v.Type()))
		}
		return "(" + strings.Join(each, ", ") + ")"
	}
	add := func(owner string, object types.Object, t types.Type) {
		what := " " + spell(t)
		switch t := t.(type) {
		case *types.Signature:
			what = tuple(t.Params()) + " " + tuple(t.Results())
		case *types.Struct:
			what = " struct"
		}
		if object.Exported() {
			lines = append(lines, strings.TrimPrefix(pkg.Path(), module)+"."+owner+object.Name()+what)
		}
	}
	for _, name := range pkg.Scope().Names() {
		object := pkg.Scope().Lookup(name)
		named, isNamed := object.Type().(*types.Named)
		if _, isType := object.(*types.TypeName); !isType || !isNamed || !object.Exported() {
			add("", object, object.Type())
			continue
		}
		add("", object, named.Underlying())
		for method := range named.Methods() {
			add(name+".", method, method.Type())
		}
		if fields, ok := named.Underlying().(*types.Struct); ok {
			for field := range fields.Fields() {
				add(name+".", field, field.Type())
			}
		}
	}
	return lines
}

func output(args ...string) string {
	var stdout strings.Builder
	cli.Run(args, &stdout, &stdout)
	return stdout.String()
}

func TestCommandsFlagsAndCodesStay(t *testing.T) {
	var lines []string
	for _, command := range regexp.MustCompile(`(?m)^  ([a-z]+)  +[A-Z]`).FindAllStringSubmatch(output("--help"), -1) {
		for _, option := range regexp.MustCompile(`(?m)^ +((?:-\w, )?--[a-z-]+)`).FindAllStringSubmatch(output(command[1], "--help"), -1) {
			lines = append(lines, "tablec "+command[1]+" "+option[1])
		}
	}
	for page := range strings.Lines(output("explain")) {
		lines = append(lines, "code "+strings.Fields(page)[0])
	}
	keep(t, "testdata/commands.txt", lines)
}

func TestRollsForASeedStay(t *testing.T) {
	var lines []string
	for rulebook, exprs := range map[string][]string{
		"builtin:blackmoor":     {"hit_location", "morale()", "melee_attack(9, 'plate_shield', locations = true)", "missile_attack(8, 'longbow', 60, 'chainmail')", "fall(7)"},
		"builtin:skirmish":      {"attack(12, charging = true)", "swap_ranks(11)"},
		"builtin:colour-melee":  {"armed_exchange()", "mixed_exchange(1, -1)"},
		"builtin:wilderness":    {"feature", "encounter_distance(false)", "max_hit_dice(4)"},
		"builtin:arcade":        {"attack(5, 4)", "resist_magic(3)"},
		"testdata/format1.toml": {"4d6kh3 + d66 - 4dF", "3d2! + d[0..9] + d[2,3,3,4]", "count(4, chance(2/6))", "pool(4, d%)", "hoard", "roll(combat[3/2], d4)", "parley('wary')"},
	} {
		for _, expr := range exprs {
			for _, seed := range []string{"1", "2", "18446744073709551615"} {
				roll := strings.TrimSpace(output("roll", expr, "-r", rulebook, "--seed", seed, "--json"))
				lines = append(lines, fmt.Sprintf("%s %s seed %s: %s", rulebook, expr, seed, roll))
				if !json.Valid([]byte(roll)) {
					t.Errorf("%s gives %s", expr, roll)
				}
			}
		}
	}
	keep(t, "testdata/rolls.txt", lines)
}

func TestASeedIsPCGAndEachDieOneCall(t *testing.T) {
	r := rand.New(rand.NewPCG(42, 0))
	var want strings.Builder
	for range 2 {
		a, b := r.IntN(6)+1, r.IntN(20)+1
		fmt.Fprintf(&want, `{"value":%d,"dice":[{"sides":6,"face":%d},{"sides":20,"face":%d}]}`+"\n", a-b, a, b)
	}
	if got := output("roll", "d6 - d20", "--seed", "42", "--times", "2", "--json"); got != want.String() {
		t.Errorf("got %swant %s", got, &want)
	}
}

// testdata/format1.toml is only ever added to.
func TestARulebookOfFormatOneStillOpens(t *testing.T) {
	book, err := compiler.Load("testdata/format1.toml")
	if err != nil {
		t.Fatal(err)
	}
	text, _ := os.ReadFile("testdata/format1.toml")
	if headings := strings.Count(string(text), "\n[") - 1; len(book.Items) != headings || len(book.Warnings) > 0 {
		t.Errorf("it has %d of its %d items, and warnings %v", len(book.Items), headings, book.Warnings)
	}
}
