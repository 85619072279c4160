package schema

// Patch changes an item of the rulebook that this one extends. Each of its names means what it did before the patch.
type Patch struct {
	// A new heading.
	Title string `toml:"title"`
	// New text to print with the item.
	Text string `toml:"text"`
	// For a note: a Markdown file, or a section of one, in place of its text.
	From string `toml:"from"`
	// A new picture to print with the item; "" takes it out.
	Image string `toml:"image"`
	// Footnotes in place of the item's own.
	Assumed []string `toml:"assumed" form:"single"`
	// Codes of the warnings to accept on the item.
	Allow []string `toml:"allow" form:"single"`

	// The rows, values, entries, steps, inputs or sheet items to take out, or true for the whole item. A row with several keys is a list of them.
	Remove []Scalar `toml:"remove" form:"paths"`
	// New rows as { KEY = { COLUMN = CELL } }, or a list of enum values, entries or sheet items.
	Add Free `toml:"add"`
	// What the additions follow. Default: they go last.
	After Scalar `toml:"after"`
	// Cells as { KEY = { COLUMN = CELL } }, steps as { ID = [EXPRESSION, SENTENCE] }, or inputs as { ID = { max = 3 } }.
	Change map[string]Free `toml:"change"`

	// New columns for a table.
	AddColumns []NewColumn `toml:"add_columns"`
	// Columns to take out of a table.
	RemoveColumns []Scalar `toml:"remove_columns" form:"single"`
	// Changes to the keys that describe a column or a key, as { NAME = { unit = "ft" } }.
	ChangeColumns map[string]Free `toml:"change_columns"`
	// Changes to what the cells of a matrix are.
	Cell Cell `toml:"cell"`
	// A new formula for the cells of a matrix.
	Formula string `toml:"formula"`
	// Footnotes to add or change, by name; "" takes one out.
	Notes Notes `toml:"notes"`
	// New dice for a table.
	Roll string `toml:"roll"`
	// New bounds for the modifiers to a table's roll.
	Modifier Modifier `toml:"modifier"`

	// New inputs for a procedure.
	AddInputs []NewInput `toml:"add_inputs"`
	// New steps for a procedure.
	AddSteps []NewStep `toml:"add_steps"`
	// Outputs in place of a procedure's own.
	Outputs []string `toml:"outputs" form:"single"`

	// New fields for a record.
	AddFields []NewInput `toml:"add_fields"`

	// New variables for a check.
	For []Input `toml:"for"`
	// A new condition for a check.
	Assert string `toml:"assert"`

	// New pages for a sheet that has panels.
	AddPanels []Panel `toml:"add_panels"`
	// New chapters for a sheet that has them.
	AddChapters []Panel `toml:"add_chapters"`
	Page
}

// NewColumn is a column that a patch adds.
type NewColumn struct {
	Column
	// The column whose cells it starts with.
	Like Scalar `toml:"like"`
	// The column that it follows.
	After Scalar `toml:"after"`
}

// NewInput is an input that a patch adds.
type NewInput struct {
	Input
	// The input that it follows.
	After string `toml:"after"`
}

// NewStep is a step that a patch adds.
type NewStep struct {
	Step
	// The step that it follows.
	After string `toml:"after"`
}
