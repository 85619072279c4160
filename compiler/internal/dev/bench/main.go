//go:build unix

// Command bench times tablec beside its peers, and prints the tables of docs/performance.md.
// Run it from the root of the project. A peer that is not on the PATH is passed over.
package main

import (
	"bytes"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
)

var runs = flag.Int("runs", 21, "how many times to run each quick command")

type bench struct {
	folder, tablec string
}

func main() {
	log.SetFlags(0)
	flag.Parse()
	folder, err := os.MkdirTemp("", "tablec-bench")
	must(err)
	defer os.RemoveAll(folder)
	b := &bench{folder: folder}
	b.tablec = b.build("tablec", "./cmd/tablec")
	fmt.Println("| Work | tablec | Beside | Its time | Ratio |\n|---|--:|---|--:|---|")
	b.start()
	b.check()
	b.pdf()
	b.inProcess("./compiler/internal/run/odds", "Odds", "tablec", "plain", "1x", 1, asFast) // the plain method takes seconds
	b.inProcess("./compiler/internal/emit/golang", "Lookup$", "generated", "hand", "20ms", 10**runs, asLong)
	generatedProcedures()
	whole := compare(*runs, b.fresh("build", "tables"), b.fresh("build", "tables", "--only", "go,md,pdf,html,json,foundry,roll20,csv"))
	fmt.Printf("| `build tables` | %s | all eight formats | %s | |\n", whole[0], whole[1])
	fmt.Println("\n| Ten times the | From | To | Time | Memory |\n|---|--:|--:|--:|--:|")
	b.growth()
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func (b *bench) write(name, text string) string {
	path := filepath.Join(b.folder, name)
	must(os.WriteFile(path, []byte(text), 0o666))
	return path
}

func (b *bench) build(name, source string, env ...string) string {
	path := filepath.Join(b.folder, name)
	output(env, "go", "build", "-o", path, source)
	return path
}

func output(env []string, program string, args ...string) string {
	process := exec.Command(program, args...)
	process.Env = append(os.Environ(), env...)
	out, err := process.CombinedOutput()
	if err != nil {
		log.Fatalf("%v\n%s", err, out)
	}
	return string(out)
}

func (b *bench) own(args ...string) command {
	return command{args: append([]string{b.tablec}, args...)}
}

// fresh is a build into a folder that is emptied before each run.
func (b *bench) fresh(args ...string) command {
	out := filepath.Join(b.folder, "out")
	c := b.own(append(args, "-o", out)...)
	c.before = func() { must(os.RemoveAll(out)) }
	return c
}

func asFast(own, peer float64) string { return fmt.Sprintf("%.1f× as fast", peer/own) }
func more(own, peer float64) string   { return fmt.Sprintf("%.1f ms more", 1000*(own-peer)) }
func asLong(own, peer float64) string { return fmt.Sprintf("%.2f× the time", own/peer) }

func row(work string, own command, name string, peer command, times int, ratio func(own, peer float64) string) measure {
	if _, err := exec.LookPath(peer.args[0]); err != nil {
		fmt.Printf("| %s | | %s | not installed | |\n", work, name)
		return measure{}
	}
	m := compare(times, own, peer)
	fmt.Printf("| %s | %s | %s | %s | %s |\n", work, m[0], name, m[1], ratio(m[0].seconds, m[1].seconds))
	return m[0]
}

func (b *bench) start() {
	empty := command{args: []string{b.build("empty", b.write("empty.go", "package main\n\nfunc main() {}\n"))}}
	static := command{args: []string{b.build("static", "./cmd/tablec", "CGO_ENABLED=0"), "version"}}
	libraries := command{args: []string{b.build("libraries", b.write("libraries.go", onlyLibraries))}}
	row("`version`", b.own("version"), "an empty Go program", empty, 10**runs, more)
	row("`version`, without cgo as in a release", static, "an empty Go program", empty, 10**runs, more)
	row("`version`", b.own("version"), "an empty one that imports five of its libraries", libraries, 10**runs, more)
	for _, dice := range []string{"100d20", "40d20kh10", "20d6!", "total(60, max(d20, d20))", "(4d20)d10"} {
		row("`odds "+dice+"`", b.own("odds", dice), "`tablec version`", b.own("version"), 3**runs, asLong)
	}
}

func (b *bench) check() {
	const work = "`check`, 1,000 tables"
	book, schema := b.write("check.toml", rulebook(1000, 20, 0)), b.write("schema.cue", cueSchema)
	own := b.own("check", book)
	if _, err := exec.LookPath("cue"); err == nil {
		// A schema that checked nothing would be no peer.
		command{args: []string{"cue", "vet", schema, b.write("gap.toml", rulebook(2, 20, 1))}, status: 1}.run()
	}
	row(work, own, "`cue vet`", command{args: []string{"cue", "vet", schema, book}}, 3, asFast)
	row(work, own, "`taplo check`", command{args: []string{"taplo", "check", "--no-auto-config", "--no-schema", book}}, *runs, asFast)
	m := row(work, own, "a bare TOML decode", command{args: []string{b.build("decode", b.write("decode.go", bareDecode)), book}}, *runs, asLong)
	fmt.Printf("| %s | %.0f MB | | | |\n", work, m.megabytes)
}

func (b *bench) pdf() {
	for _, tables := range []int{20, 200} {
		typst := []string{"typst", "compile", "--ignore-system-fonts", b.write("tables.typ", typstDocument(tables, 20)), filepath.Join(b.folder, "typst.pdf")}
		own := b.fresh("build", b.write("pdf.toml", rulebook(tables, 20, 0)), "--only", "pdf")
		row(fmt.Sprintf("`build --only pdf`, %d tables", tables), own, "`typst compile`", command{args: typst}, *runs/2, asFast)
	}
	m := compare(*runs/4, b.fresh("build", b.write("book.toml", book()), "--only", "pdf"))[0]
	printed, err := os.ReadFile(filepath.Join(b.folder, "out", "reference.pdf"))
	must(err)
	fmt.Printf("| `build --only pdf`, a book of %d pages with prose | %s | | | |\n", bytes.Count(printed, []byte("/Type /Page\n")), m)
}

func (b *bench) growth() {
	grow := func(what string, tables, rows, faults [2]int, run func(path string) command) {
		var commands []command
		for i := range 2 {
			commands = append(commands, run(b.write(fmt.Sprint("grow", i, ".toml"), rulebook(tables[i], rows[i], faults[i]))))
		}
		m := compare(5, commands...)
		fmt.Printf("| %s | %s, %.0f MB | %s, %.0f MB | %.1f× | %.1f× |\n", what, m[0], m[0].megabytes, m[1], m[1].megabytes, m[1].seconds/m[0].seconds, m[1].megabytes/m[0].megabytes)
	}
	check := func(path string) command { return b.own("check", path) }
	build := func(only string) func(string) command {
		return func(path string) command { return b.fresh("build", path, "--only", only) }
	}
	many, twenty, one, long, none := [2]int{1000, 10_000}, [2]int{20, 20}, [2]int{1, 1}, [2]int{10_000, 100_000}, [2]int{}
	grow("tables (1,000): `check`", many, twenty, none, check)
	grow("tables (1,000): `build --only go,md,html`", many, twenty, none, build("go,md,html"))
	grow("rows in one table (10,000): `check`", one, long, none, check)
	grow("rows in one table (10,000): `build`", one, long, none, build("go,md,pdf,html"))
	grow("faults (1,000): `check`", many, twenty, many, func(path string) command { return command{args: check(path).args, status: 1} })
	grow("pages (200 tables): `build --only pdf`", [2]int{200, 2000}, twenty, none, build("pdf"))
}
