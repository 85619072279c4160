// Package html holds the template, the style and the script of a sheet as a web page.
package html

import _ "embed"

var (
	// Sheet is an html/template.
	//
	//go:embed sheet.html.tmpl
	Sheet string

	// Style is the style sheet, without the colours that each document brings.
	//
	//go:embed sheet.css
	Style string

	// Dark is the declarations for dark mode, which the system or the reader may ask for.
	//
	//go:embed dark.css
	Dark string

	// Script searches, and rolls tables.
	//
	//go:embed sheet.js
	Script string
)
