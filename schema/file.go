// Package schema describes the rulebook format as Go structs. The compiler takes the keys that it knows
// from them, and the JSON Schema is made from them and their comments.
//
// The "form" tag lists the other ways to write a field: "short" if the field alone may stand for its
// whole struct, "listed" if the struct may be a list of such fields in order, "single" if a list
// of one may be written without brackets, "several" if a list may stand for one, and "named" if each item of a list
// may be a group. The "oneof" tag lists the values that a string may have.
package schema

import _ "embed"

// Version is the newest format that this release reads.
const Version = 1

//go:generate go test -run TestSchemaIsCurrent -update

//go:embed tablec.schema.json
var jsonSchema string

// JSON returns the JSON Schema of a rulebook's file.
func JSON() string { return jsonSchema }

// File is one TOML file of a rulebook. Its items share one namespace with those of the other files.
type File struct {
	// Facts about the whole rulebook.
	Rulebook Rulebook `toml:"rulebook"`
	// Numbers, chances, dice and bools that expressions and text share, by id. They have ids of their own.
	Values map[string]NamedValue `toml:"values"`
	// Types that have a few named values, by id.
	Enum map[string]Enum `toml:"enum"`
	// Tables, by id.
	Table map[string]Table `toml:"table"`
	// Types that have several fields, by id.
	Record map[string]Record `toml:"record"`
	// Rules that run, by id.
	Procedure map[string]Procedure `toml:"procedure"`
	// Claims about the rules that must hold, by id.
	Check map[string]Check `toml:"check"`
	// Text that is only printed, by id.
	Note map[string]Note `toml:"note"`
	// Selections of items to print, by id.
	Sheet map[string]Sheet `toml:"sheet"`
	// Changes to the items of the rulebook that this one extends, by their ids.
	Patch map[string]Patch `toml:"patch"`
}

// Rulebook names and credits a rulebook.
type Rulebook struct {
	// The version of the format.
	Format int `toml:"format"`
	// Names the output folder and the Go package. Default: the name of the folder or file.
	Name string `toml:"name"`
	// Printed at the head of each sheet.
	Title string `toml:"title"`
	// Who wrote the rules. Printed on every sheet.
	Source string `toml:"source"`
	// The terms of use. Printed on every sheet.
	License string `toml:"license"`
	// The rulebook that this one adds house rules to: "builtin:NAME", or a path from this file.
	Extends string `toml:"extends"`
	// The language of the words that tablec prints, and of the dice, ranges and numbers that you type: en, de, es, fr, it, pt, pl, ru or ja.
	Language string `toml:"language"`
	// Your own words in place of those that tablec prints, such as { yes = "Aye" }.
	Words map[string]string `toml:"words"`
	// Your own font, for every sheet that names none.
	Font Font `toml:"font"`
}

// Item is what every item may have.
type Item struct {
	// The heading. Default: made from the id.
	Title string `toml:"title"`
	// Markdown, printed with the item.
	Text string `toml:"text"`
	// A PNG or JPEG picture to print with the item, as a path from this file.
	Image string `toml:"image"`
	// What the source leaves open and you have decided. Printed as footnotes. On a sheet, "marks" leaves the items' footnotes to the reference.
	Assumed []string `toml:"assumed" form:"single"`
	// Codes of the warnings to accept on this item.
	Allow []string `toml:"allow" form:"single"`
	// Redefines the item of this id in the rulebook that this one extends.
	Replace bool `toml:"replace"`
	// For an item added after house rules were written: it is left out under those that have its id or make it faulty.
	GivesWay bool `toml:"gives_way"`
}

// Scalar is a string, a number, or true or false.
type Scalar struct{}

// Free is a value whose form depends on the item that it belongs to.
type Free struct{}

// Note is text that is only printed.
type Note struct {
	Item
	// In place of text: a Markdown file, as a path from this file, or a section of one, such as "rules.md#combat".
	From string `toml:"from"`
}

// Enum is a type with a few named values.
type Enum struct {
	Item
	// The values, lowest first.
	Values []Value `toml:"values"`
}

// Value is one value of an enum.
type Value struct {
	// The name that prints.
	Name Scalar `toml:"name" form:"short"`
	// The id that it is matched by. Default: made from the name.
	ID string `toml:"id"`
	// Tints the cells that hold the value: "#rrggbb", or a name such as "red".
	Color string `toml:"color"`
	// The same as color.
	Colour string `toml:"colour"`
}
