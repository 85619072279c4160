package compiler_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"golang.org/x/tools/go/packages"

	"github.com/tablec/tablec/compiler/cli"
)

// releasedCommit is the first release of format 1.
const releasedCommit = "579ec1b"

// corrected lists the procedures whose released results were wrong.
var corrected = []string{"dice_off"}

// program runs one release of tablec. It returns the standard output, and on failure all that was printed.
type program func(args ...string) (string, error)

func today(args ...string) (string, error) {
	var stdout, stderr strings.Builder
	if cli.Run(args, &stdout, &stderr) != 0 {
		return stdout.String(), errors.New(stdout.String() + stderr.String())
	}
	return stdout.String(), nil
}

// buildReleased builds the released commit from git history, and returns it with the folder of its source.
func buildReleased(t *testing.T) (program, string) {
	archive, err := exec.Command("git", "-C", "..", "archive", "--format=zip", releasedCommit).Output()
	if err != nil {
		t.Skipf("this copy has no git history with commit %s, so the released program cannot be built: %v", releasedCommit, err)
	}
	folder := t.TempDir()
	files, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	if err != nil {
		t.Fatal(err)
	}
	if err := os.CopyFS(folder, files); err != nil {
		t.Fatal(err)
	}
	// With -trimpath, Go's build cache serves whichever temporary folder this is.
	path := filepath.Join(folder, "released.exe")
	if out, err := exec.Command("go", "build", "-C", folder, "-trimpath", "-buildvcs=false", "-o", path, "./cmd/tablec").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return func(args ...string) (string, error) {
		stdout, err := exec.Command(path, args...).Output()
		if failed, ok := errors.AsType[*exec.ExitError](err); ok {
			err = errors.New(string(stdout) + string(failed.Stderr))
		}
		return string(stdout), err
	}, folder
}

// storedRulebooks returns the paths of rulebooks that the released program accepts: those in its own source, and in released.txtar.
func storedRulebooks(t *testing.T, source string) (paths []string) {
	stored, err := txtar.ParseFile("testdata/released.txtar")
	if err != nil {
		t.Fatal(err)
	}
	corpus := slices.Concat(read(t, source, "compiler/internal/corpus/tables.toml"), read(t, source, "compiler/internal/corpus/procedures.toml"))
	for _, file := range append(stored.Files, txtar.File{Name: "corpus.toml", Data: corpus}) {
		path := filepath.Join(source, file.Name)
		if err := os.WriteFile(path, file.Data, 0o666); err != nil {
			t.Fatal(err)
		}
		paths = append(paths, path)
	}
	for _, game := range []string{"arcade", "blackmoor", "colour-melee", "skirmish", "wilderness"} {
		paths = append(paths, "builtin:"+game, filepath.Join(source, "tables", game))
	}
	return append(paths, filepath.Join(source, "compiler/testdata/format1.toml"), filepath.Join(source, "docs/examples/house-rules.toml"))
}

func TestTodaysProgramDoesAllThatTheReleasedOneDid(t *testing.T) {
	released, source := buildReleased(t)
	for _, path := range storedRulebooks(t, source) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			failsInPlay := filepath.Base(path) == "corpus.toml" // on purpose
			if _, err := released("check", path, "--strict"); err == nil && !failsInPlay {
				if _, err := today("check", path, "--strict"); err != nil {
					t.Errorf("it no longer passes --strict:\n%v", err)
				}
			}
			before, after := built(t, released, path), built(t, today, path)
			compareFiles(t, before, after)
			export := read(t, before, "rulebook.tablec.json")
			text, _ := os.ReadFile(path)
			overBuiltin := strings.Contains(path+string(text), "builtin:")
			compareJSON(t, "export", export, read(t, after, "rulebook.tablec.json"), overBuiltin)
			for _, question := range questionsAbout(t, export) {
				question = append(question, "-r", path, "--json")
				want, wantErr := released(question...)
				got, err := today(question...)
				if got != want || (err == nil) != (wantErr == nil) {
					t.Errorf("tablec %q\nwas: %.400s %v\nnow: %.400s %v", question, want, wantErr, got, err)
				}
			}
		})
	}
}

func built(t *testing.T, tablec program, rulebook string) (folder string) {
	folder = t.TempDir()
	if _, err := tablec("build", rulebook, "-o", folder, "--only", "go,json,pdf"); err != nil {
		t.Fatal(err)
	}
	return folder
}

func read(t *testing.T, folder, name string) []byte {
	data, err := os.ReadFile(filepath.Join(folder, name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// compareFiles holds every sheet, and every generated name with its type.
func compareFiles(t *testing.T, before, after string) {
	sheets, _ := filepath.Glob(filepath.Join(before, "*.pdf"))
	for _, sheet := range sheets {
		read(t, after, filepath.Base(sheet))
	}
	now := generatedNames(t, after)
	for _, name := range generatedNames(t, before) {
		if !slices.Contains(now, name) {
			t.Errorf("this generated name is gone or has changed: %s", name)
		}
	}
}

func generatedNames(t *testing.T, folder string) []string {
	if err := os.WriteFile(filepath.Join(folder, "go.mod"), []byte("module rules\n\ngo 1.26\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes, Dir: folder}, ".")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatal("the generated package does not load: ", err)
	}
	return exported(loaded[0].Types)
}
