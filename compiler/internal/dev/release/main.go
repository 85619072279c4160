// Command release packs tablec for each system into dist/, with the notices that its fonts and libraries require.
// Run it from the root of the project.
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing/fstest"
	"time"
)

func main() {
	log.SetFlags(0)
	out := flag.String("o", "dist", "the folder to write to")
	systems := flag.String("systems", "linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64,windows/arm64", "what to build for")
	flag.Parse()
	must(os.MkdirAll(*out, 0o777))
	version := strings.Fields(goTool(nil, "run", "./cmd/tablec", "version"))[1]
	var sums bytes.Buffer
	for system := range strings.SplitSeq(*systems, ",") {
		goos, goarch, _ := strings.Cut(system, "/")
		name := fmt.Sprintf("tablec-%s-%s-%s", version, goos, goarch)
		files := contents(name, goos, goarch)
		extension, pack := ".tar.gz", packTar
		if goos == "windows" {
			extension, pack = ".zip", packZip
		}
		archive := pack(files)
		must(os.WriteFile(filepath.Join(*out, name+extension), archive, 0o666))
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive), name+extension)
		fmt.Println(filepath.Join(*out, name+extension))
	}
	must(os.WriteFile(filepath.Join(*out, "SHA256SUMS"), sums.Bytes(), 0o666))
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func read(path string) []byte {
	data, err := os.ReadFile(path)
	must(err)
	return data
}

func goTool(env []string, args ...string) string {
	command := exec.Command("go", args...)
	command.Env, command.Stderr = append(os.Environ(), env...), os.Stderr
	out, err := command.Output()
	must(err)
	return string(out)
}

// contents returns what goes into one archive, under a folder.
func contents(folder, goos, goarch string) fs.FS {
	files := fstest.MapFS{}
	add := func(name string, data []byte, mode fs.FileMode) {
		// A fixed date keeps the archive the same from one run to the next.
		files[folder+"/"+name] = &fstest.MapFile{Data: data, Mode: mode, ModTime: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)}
	}
	scratch, err := os.MkdirTemp("", "tablec-release")
	must(err)
	defer os.RemoveAll(scratch)
	program, env := "tablec", []string{"CGO_ENABLED=0", "GOOS=" + goos, "GOARCH=" + goarch}
	if goos == "windows" {
		program += ".exe"
	}
	goTool(env, "build", "-trimpath", "-ldflags=-s -w", "-o", filepath.Join(scratch, program), "./cmd/tablec")
	add(program, read(filepath.Join(scratch, program)), 0o755)
	add("NOTICES.txt", notices(env), 0o644)
	add("README.md", read("README.md"), 0o644)
	add("CHANGELOG.md", read("CHANGELOG.md"), 0o644)
	must(filepath.WalkDir("docs", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			add(filepath.ToSlash(path), read(path), 0o644)
		}
		return err
	}))
	for name := range files {
		for dir := filepath.ToSlash(filepath.Dir(name)); dir != "."; dir = filepath.ToSlash(filepath.Dir(dir)) {
			files[dir] = &fstest.MapFile{Mode: fs.ModeDir | 0o755, ModTime: files[name].ModTime}
		}
	}
	return files
}

func packZip(files fs.FS) []byte {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	must(archive.AddFS(files))
	must(archive.Close())
	return packed.Bytes()
}

func packTar(files fs.FS) []byte {
	var packed bytes.Buffer
	compressed := gzip.NewWriter(&packed)
	archive := tar.NewWriter(compressed)
	must(archive.AddFS(files))
	must(archive.Close())
	must(compressed.Close())
	return packed.Bytes()
}
