// Package html holds the template, the style and the scripts of a sheet as a web page.
package html

import "embed"

var (
	// Sheet is an html/template.
	//
	//go:embed sheet.html.tmpl
	Sheet string

	// Style is the style sheet, without the colours that each document brings.
	//
	//go:embed sheet.css
	Style string

	// Controls is the style of what the script brings to life: forms, lit rows and the tray of results.
	//
	//go:embed controls.css
	Controls string

	// Dark is the declarations for dark mode, which the system or the reader may ask for.
	//
	//go:embed dark.css
	Dark string

	// Modules has the scripts. sheet.js leads to the others, and to the runtime in templates/js.
	//
	//go:embed *.js
	Modules embed.FS
)
