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

// Record is a type with several fields, such as a figure's scores. It is made like a call: fighter(20, needs = 9).
type Record struct {
	Item
	// The fields, which are declared and given as inputs are.
	Fields []Input `toml:"fields"`
}

// Input is a value that a procedure or a check is given.
type Input struct {
	// The name that prints.
	Name string `toml:"name" form:"short"`
	// int, bool, text, dice, fraction, chance, or the id of an enum, of a table with named rows or of a record.
	Type string `toml:"type"`
	Quantity
	// The value if none is given. Without it the input is required.
	Default Free `toml:"default"`
	// The input is a list, with each value once at most.
	Many bool `toml:"many"`
}

// Step is a named value, worked out once; or a loop, whose value is the number of rounds finished.
type Step struct {
	// What later steps call the value.
	ID string `toml:"id" form:"listed"`
	// The expression.
	Value Scalar `toml:"value" form:"listed"`
	// The sentence that a sheet prints.
	Text string `toml:"text" form:"listed"`
	// The type of the value, where the expression alone does not tell.
	Type string `toml:"type"`
	// Makes the step a loop: the steps of a round. One with the id of an earlier step gives it a new value.
	Repeat []Step `toml:"repeat"`
	// The test that ends a loop, made before each round.
	Until Scalar `toml:"until"`
	// The most rounds that a loop plays.
	Times Scalar `toml:"times"`
}

// Check is a claim about the rules that every build tests.
type Check struct {
	Item
	// The claim is tested for every value of these. An int needs min and max.
	For []Input `toml:"for"`
	// The condition that must be true.
	Assert string `toml:"assert"`
}
