package layout

// leastLinesToCut is the length from which a block is cut to fill a page, though the next could hold it whole.
const leastLinesToCut = 14

// lines counts the block's paragraphs and rows, between any two of which it can be cut.
func (b *block) lines() int { return len(b.intro) + len(b.table.rows) + len(b.steps) }

// goodCuts returns the range of cuts that leave the heading with its table, and several lines on either side.
func (b *block) goodCuts() (low, high int) {
	const several = 4
	low = several
	if b.lines() > len(b.intro) {
		low += len(b.intro)
	}
	return low, b.lines() - several
}

// cutAfter cuts the block in two after some of its lines.
func (b *block) cutAfter(lines int) (head, tail *block) {
	head, tail = new(*b), new(*b)
	tail.continued = true
	head.intro, tail.intro, lines = cutList(b.intro, lines)
	head.table.rows, tail.table.rows, lines = cutList(b.table.rows, lines)
	head.steps, tail.steps, _ = cutList(b.steps, lines)
	if len(head.table.rows) == 0 && (len(tail.table.rows) > 0 || len(head.steps) == 0) {
		head.table = table{}
	} else if len(tail.table.rows) == 0 {
		tail.table = table{}
	}
	return head, tail
}

func cutList[T paragraph | []cell](list []T, count int) (head, tail []T, left int) {
	at := min(count, len(list))
	return list[:at], list[at:], count - at
}
