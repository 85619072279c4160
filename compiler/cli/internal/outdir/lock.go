package outdir

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"github.com/gofrs/flock"
)

// lock waits until no other build is writing to a folder. The system releases the lock of a build that is killed.
// Where the file system has no locks the build goes ahead, since each file is still replaced whole.
func lock(folder string) (unlock func()) {
	held := flock.New(folder, flock.SetFlag(os.O_RDONLY))
	if runtime.GOOS == "windows" { // which cannot lock a folder
		path, _ := filepath.Abs(folder)
		held = flock.New(filepath.Join(os.TempDir(), fmt.Sprintf("tablec-%x.lock", sha256.Sum256([]byte(path)))))
	}
	held.Lock()
	return func() { held.Close() }
}
