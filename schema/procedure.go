package schema

// Procedure is a rule that runs: it prints as numbered steps, becomes a Go function, and has exact odds.
type Procedure struct {
	Item
	// What the rule must be told.
	Inputs []Input `toml:"inputs"`
	// The steps in order, each as [id, expression, sentence].
	Steps []Step `toml:"steps"`
	// Ids of the steps that make up the result. Default: the last.
	Outputs []string `toml:"outputs" form:"single"`
}

// Input is a value that a procedure or a check is given.
type Input struct {
	// The name that prints.
	Name string `toml:"name" form:"short"`
	// int, bool, text, dice, fraction, chance, or the id of an enum or of a table with named rows.
	Type string `toml:"type"`
	Quantity
	// The value if none is given. Without it the input is required.
	Default Free `toml:"default"`
	// The input is a list, with each value once at most.
	Many bool `toml:"many"`
}

// Step is a named value, worked out once.
type Step struct {
	// What later steps call the value.
	ID string `toml:"id" form:"listed"`
	// The expression.
	Value Scalar `toml:"value" form:"listed"`
	// The sentence that a sheet prints.
	Text string `toml:"text" form:"listed"`
	// The type of the value, where the expression alone does not tell.
	Type string `toml:"type"`
}

// Check is a claim about the rules that every build tests.
type Check struct {
	Item
	// The claim is tested for every value of these. An int needs min and max.
	For []Input `toml:"for"`
	// The condition that must be true.
	Assert string `toml:"assert"`
}
