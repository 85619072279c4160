package main

import (
	"bytes"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// notices gathers the licences of Go and of every module in the program. The fonts are modules too.
func notices(env []string) []byte {
	listed := goTool(env, "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}", "./cmd/tablec")
	modules := slices.Compact(slices.Sorted(strings.Lines(listed + "Go\t" + goTool(nil, "env", "GOROOT"))))
	isNotice := regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)`)
	var text bytes.Buffer
	text.WriteString("tablec includes the following fonts and libraries, under these terms.\n")
	for _, module := range modules {
		name, folder, _ := strings.Cut(strings.TrimSpace(module), "\t")
		if name == "" {
			continue
		}
		entries, err := os.ReadDir(folder)
		must(err)
		before := text.Len()
		for _, entry := range entries {
			if isNotice.MatchString(entry.Name()) && !entry.IsDir() {
				fmt.Fprintf(&text, "\n%s\n%s: %s\n\n%s", strings.Repeat("=", 78), name, entry.Name(), read(filepath.Join(folder, entry.Name())))
			}
		}
		if text.Len() == before {
			log.Fatalf("%s has no licence file", name)
		}
	}
	return text.Bytes()
}
