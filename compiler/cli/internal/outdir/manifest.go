// Package outdir keeps a folder of generated files: it writes all or nothing, leaves unchanged files untouched,
// removes those that are no longer made, and never destroys one that it cannot show to be its own work.
package outdir

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/emit/formats"
)

const (
	manifestName   = ".tablec-generated"
	manifestHeader = "# tablec generated these, and may replace or remove them. Keep this list with them.\n"
	stagingPrefix  = ".tablec-staging-"
	backupFolder   = ".tablec-replaced"
)

// manifest lists what was generated in a folder: files, and with a slash, the folders of rulebooks. A file has the digest
// of what was written, and while a build is under way also that of what it had before. Release 0.1 wrote no digests.
type manifest map[string][]string

// Generated lists what was generated in a folder.
func Generated(folder string) []string {
	listed, _, _ := readManifest(folder)
	return slices.Sorted(maps.Keys(listed))
}

func readManifest(folder string) (listed manifest, data []byte, err error) {
	path := filepath.Join(folder, manifestName)
	data, err = readRegular(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil, nil
	case errors.Is(err, errNotRegular):
		return nil, nil, fmt.Errorf("%s should be a plain file that lists what was generated, and is a link, a folder or a device; remove it", path)
	}
	listed = manifest{}
	for line := range strings.Lines(string(data)) {
		name, digests, _ := strings.Cut(strings.TrimRight(line, "\r\n"), "\t")
		bare, isFolder := strings.CutSuffix(name, "/")
		// The list is as easy to edit as any file, so it is trusted only with names that a build could make.
		if filepath.IsLocal(bare) && !strings.ContainsAny(bare, `/\`) && bare[0] != '.' && (isFolder || formats.FormatOf(bare) != "") {
			listed[name] = append(listed[name], strings.Fields(digests)...)
		}
	}
	return listed, data, err
}

var errNotRegular = errors.New("not a regular file")

func readRegular(path string) ([]byte, error) {
	info, err := os.Lstat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, errNotRegular
	}
	return os.ReadFile(path)
}

// text returns nil for a manifest that lists nothing.
func (m manifest) text() []byte {
	if len(m) == 0 {
		return nil
	}
	text := []byte(manifestHeader)
	for _, name := range slices.Sorted(maps.Keys(m)) {
		text = append(text, strings.Join(append([]string{name}, m[name]...), "\t")+"\n"...)
	}
	return text
}

// with returns a manifest that vouches for all that either does.
func (m manifest) with(other manifest) manifest {
	both := manifest{}
	maps.Copy(both, m)
	for name, digests := range other {
		both[name] = slices.Compact(slices.Sorted(slices.Values(slices.Concat(m[name], digests))))
	}
	return both
}

// digest identifies a file's content. It overlooks Windows line ends, with which Git may check text out.
func digest(data []byte) string {
	hash := sha256.New()
	for more := true; more; {
		var line []byte
		line, data, more = bytes.Cut(data, []byte("\r\n"))
		hash.Write(line)
		if more {
			hash.Write([]byte{'\n'})
		}
	}
	return hex.EncodeToString(hash.Sum(nil)[:16])
}
