// Package js holds the JavaScript runtime, which runs a serialised rulebook in rules.js and in the HTML sheets.
package js

import "embed"

// Modules has the runtime's ES modules. ask.js leads to all that a sheet needs, and module.js to all of rules.js.
//
//go:embed *.js
var Modules embed.FS

// Declarations is the fixed part of rules.d.ts.
//
//go:embed rules.d.ts
var Declarations string
