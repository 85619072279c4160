// Package markdown holds the template of a sheet in Markdown.
package markdown

import _ "embed"

// Sheet is a text/template, filled with text that is already Markdown.
//
//go:embed sheet.md.tmpl
var Sheet string
