// Package studio holds the page of tablec studio: plain ES modules, of which main.js is the first.
package studio

import "embed"

// Files is all that the page loads.
//
//go:embed index.html icon.svg *.js */*.js */*.css
var Files embed.FS
