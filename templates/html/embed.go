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

	// Script is the module that starts the page. It imports the others, and the runtime in templates/js.
	//
	//go:embed sheet.js
	Script string

	// Modules has all the scripts.
	//
	//go:embed *.js
	Modules embed.FS
)
