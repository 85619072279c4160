package schema

// NamedValue is a number, chance, dice or bool that expressions read by its id, and that text prints with {= id}.
type NamedValue struct {
	// The value, such as 7, "+2", "1-in-6", "2d6" or true.
	Value Scalar `toml:"value" form:"short"`
	// int, fraction, chance, dice or bool. Default: that of the value in the rulebook that this one extends, or else as it is written.
	Type string `toml:"type"`
	// Printed after the number, such as "ft".
	Unit string `toml:"unit"`
	// Prints a plus sign before a number above zero.
	Signed bool `toml:"signed"`
}
