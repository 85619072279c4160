package doc

// Roll is all that a page needs to roll a table without knowing its rules.
type Roll struct {
	Dice  *Dice  // shared by the tables that roll the same dice
	Picks []Pick // rising
}

// Pick says which row or column a total gives: that of the last Pick that it reaches, or else of the first.
type Pick struct {
	From  int64
	Index int // in Rows; or in Columns, not counting the first
}

// Dice is the totals that some dice can give.
type Dice struct {
	Runs []Run // rising
}

// Run is the totals from Low to High, each of which has the same Weight.
type Run struct {
	Low, High int64
	Weight    int64 // scaled, if need be, so that all the totals weigh under 2^53
}
