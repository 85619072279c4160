// Package gocode holds the fixed text of generated Go packages.
//
// The files under support/ are declarations that a package gets only if it uses them. Each starts, after
// a blank line, with a comment whose first word is its name. A file's exported declarations come along
// with its first one.
package gocode

import "embed"

// Files holds the skeletons, and the folder support.
//
//go:embed *.tmpl support/*.tmpl
var Files embed.FS
