package grid

import (
	"regexp"
	"sync"
)

// Pattern returns a regular expression that is compiled at its first use, and so costs nothing at start-up.
func Pattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
