package schema

// Table is rows that are found by a roll or by keys. With neither, it is only printed.
type Table struct {
	Item
	// The dice to roll, such as "2d6". The rows must hold each total once.
	Roll string `toml:"roll"`
	// How far modifiers may move the roll. The rows must hold those totals too.
	Modifier Modifier `toml:"modifier"`
	// What the first cell of each row is; a name alone gives named rows. Or a list of keys, one for each of the first cells.
	Key Key `toml:"key" form:"several"`
	// Makes the table a matrix: what the columns are values of.
	Across Key `toml:"across"`
	// The type of a matrix's cells.
	Cell Cell `toml:"cell"`
	// Works out each cell of a matrix from its two keys.
	Formula string `toml:"formula"`
	// The columns after the key, or the keys across a matrix. Default: one, "Result".
	Columns []Column `toml:"columns"`
	// One list for each row: its keys, then its cells. Or { key = …, COLUMN = CELL }, or { heading = "Undead" } above a section.
	Rows [][]Free `toml:"rows" form:"named"`
	// Footnotes as { a = "Only by day." }, which a cell points to with [^a]; or a list of notes with no marks.
	Notes Notes `toml:"notes"`
	// In place of roll and rows: results to pick from.
	Entries []Entry `toml:"entries"`
}

// Notes is texts in a list, or in a group by name.
type Notes struct{}

// Modifier is the least and the most that may be added to a roll.
type Modifier struct {
	// The lowest modifier. Default: 0.
	Min int `toml:"min"`
	// The highest modifier. Default: 0.
	Max int `toml:"max"`
}

// Quantity says what values are allowed, and how they print.
type Quantity struct {
	// The id that it is matched by. Default: made from the name.
	ID string `toml:"id"`
	// The lowest number allowed.
	Min Scalar `toml:"min"`
	// The highest number allowed.
	Max Scalar `toml:"max"`
	// Printed with the numbers, such as "ft".
	Unit string `toml:"unit"`
	// Prints a plus sign before numbers above zero.
	Signed bool `toml:"signed"`
}

// Key says what the keys down a table, or across a matrix, are.
type Key struct {
	// The heading of the keys.
	Name string `toml:"name" form:"short"`
	// "int" for ranges, "bool", or the id of an enum or of a table with named rows. Default: names.
	Type string `toml:"type"`
	Quantity
	// Each key is the lowest value of its row, an int or a fraction, and they rise.
	Thresholds bool `toml:"thresholds"`
	// The dice that find the key.
	Roll string `toml:"roll"`
	// How far modifiers may move the roll.
	Modifier Modifier `toml:"modifier"`
	// Where the keys stand in their column.
	Align string `toml:"align" oneof:"left center centre right"`
}

// Column describes a column.
type Column struct {
	// The heading. In a matrix, the key of the column.
	Name Scalar `toml:"name" form:"short"`
	// int, bool, text, dice, fraction, chance, mixed, enum, or the id of an enum or of a table with named rows. Default: taken from the cells.
	Type string `toml:"type"`
	Quantity
	// Cells may be empty: "", "-", or left off the end of the row.
	Optional bool `toml:"optional"`
	// Fills the empty cells.
	Default Scalar `toml:"default" form:"several"`
	// Each cell is a list.
	Many bool `toml:"many"`
	// A heading above the column, which it shares with the columns beside it that have the same.
	Group string `toml:"group"`
	// Where the cells stand in the column. Default: by their type.
	Align string `toml:"align" oneof:"left center centre right"`
	// Works out each cell from the key and the earlier columns. The rows then have no cell for it.
	Formula string `toml:"formula"`
}

// Cell describes the cells of a matrix.
type Cell struct {
	// What a cell is called. Default: "Result".
	Name string `toml:"name"`
	// The type, as for a column.
	Type string `toml:"type" form:"short"`
	Quantity
	// Cells may be empty: "", "-", or left off the end of the row.
	Optional bool `toml:"optional"`
	// Fills the empty cells.
	Default Scalar `toml:"default" form:"several"`
	// Each cell is a list.
	Many bool `toml:"many"`
	// Where the cells stand in their columns. Default: by their type.
	Align string `toml:"align" oneof:"left center centre right"`
}

// Entry is one result in a list.
type Entry struct {
	// The result.
	Text Scalar `toml:"text" form:"short"`
	// How many faces of the die give it. Default: 1.
	Weight int `toml:"weight"`
}
