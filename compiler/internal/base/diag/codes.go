package diag

// Code names a kind of finding. Scripts match on codes, so none is ever renamed.
type Code string

// The codes. Each has a page under `tablec explain`.
const (
	Syntax        Code = "syntax"
	Encoding      Code = "encoding"
	Format        Code = "format"
	UnknownKey    Code = "unknown-key"
	MissingKey    Code = "missing-key"
	BadName       Code = "bad-name"
	BadRange      Code = "bad-range"
	BadDice       Code = "bad-dice"
	BadExpression Code = "bad-expression"
	Gap           Code = "gap"
	Overlap       Code = "overlap"
	Unreachable   Code = "unreachable"
	RowWidth      Code = "row-width"
	Type          Code = "type"
	MissingRow    Code = "missing-row"
	Duplicate     Code = "duplicate"
	UnknownName   Code = "unknown-name"
	Cycle         Code = "cycle"
	CheckFailed   Code = "check-failed"
	RuleFailed    Code = "rule-failed"
	BadPatch      Code = "bad-patch"
	OldSentence   Code = "old-sentence"
	Unused        Code = "unused"
	Overflow      Code = "overflow"
	MissingGlyph  Code = "missing-glyph"
	BadFont       Code = "bad-font"
	NameClash     Code = "name-clash"
	ExportLoss    Code = "export-loss"
	BadFile       Code = "bad-file"
	ImportGuess   Code = "import-guess"
	DateRange     Code = "date-range"
	Stale         Code = "stale"
	Limit         Code = "limit"
	LooseName     Code = "loose-name"
	MayFail       Code = "may-fail"
	Unproved      Code = "unproved"
	BadPicture    Code = "bad-picture"
)

// WarningCodes lists the codes that can be warnings, which an item's `allow` may name.
func WarningCodes() []Code {
	return []Code{Unreachable, UnknownName, BadExpression, RuleFailed, OldSentence, Unused, BadPatch, MayFail, BadPicture, MissingGlyph, NameClash, ExportLoss, ImportGuess, DateRange, LooseName}
}
