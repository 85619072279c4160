// Package outdir keeps a folder of generated files: it writes all or nothing, leaves unchanged
// files untouched, removes those that are no longer made, and never touches one that it did not make.
package outdir

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/emit/formats"
)

// Each folder lists what was generated in it: files, and with a slash, the folders of rulebooks.
const (
	manifestName   = ".tablec-generated"
	manifestHeader = "# tablec generated these, and may replace or remove them. Keep this list with them.\n"
	stagingPrefix  = ".tablec-staging-"
)

// Generated lists what was generated in a folder.
func Generated(folder string) (names []string) {
	data, _ := os.ReadFile(filepath.Join(folder, manifestName))
	for line := range strings.Lines(string(data)) {
		name := strings.TrimRight(line, "\r\n")
		bare, isFolder := strings.CutSuffix(name, "/")
		// The list is as easy to edit as any file, so it is trusted only with names that a build could make.
		if line != manifestHeader && filepath.IsLocal(bare) && !strings.ContainsAny(bare, `/\`) && bare[0] != '.' && (isFolder || formats.FormatOf(bare) != "") {
			names = append(names, name)
		}
	}
	return names
}

func manifest(names []string) []byte {
	if len(names) == 0 {
		return nil
	}
	return []byte(manifestHeader + strings.Join(slices.Compact(slices.Sorted(slices.Values(names))), "\n") + "\n")
}
