package formats

import (
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/ident"
)

// portable renames the files that Windows or macOS could not hold, or would take for one another.
// It does so on every system, so that a folder can be shared.
func portable(files Files) Files {
	renamed, taken := make(Files, len(files)), map[string]bool{}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		free := ident.Portable(name)
		extension := path.Ext(free)
		stem := strings.TrimSuffix(free, extension)
		for n := 2; taken[ident.Folded(free)]; n++ {
			free = stem + "-" + strconv.Itoa(n) + extension
		}
		renamed[free], taken[ident.Folded(free)] = files[name], true
	}
	return renamed
}
