package frame

// Booklet returns the pages two to a side, in the order for saddle stitching: print on both sides, stack, and fold once.
// Blank pages at the end bring their number to a multiple of four.
func (d *Document) Booklet() *Document {
	count := (len(d.Pages) + 3) / 4 * 4
	folded := &Document{Title: d.Title, Width: d.Width + d.Trim.W, Height: d.Height, Trim: d.Trim}
	folded.Trim.W *= 2
	for side := range count / 2 {
		left, right := count-1-side, side
		if side%2 == 1 {
			left, right = right, left
		}
		both := &Page{}
		for half, number := range []int{left, right} {
			if number < len(d.Pages) {
				both.addShifted(d.Pages[number], Length(half)*d.Trim.W, d.Trim, folded.Trim)
			}
		}
		folded.Pages = append(folded.Pages, both)
	}
	return folded
}

// addShifted adds what prints on another page, further right. It leaves out the crop marks that would fall on its neighbour.
func (p *Page) addShifted(from *Page, by Length, ownTrim, sharedTrim Rect) {
	for _, box := range from.Boxes {
		isMark := box.Right() <= ownTrim.X || box.X >= ownTrim.Right()
		box.X += by
		if !isMark || box.Right() <= sharedTrim.X || box.X >= sharedTrim.Right() {
			p.Boxes = append(p.Boxes, box)
		}
	}
	for _, picture := range from.Pictures {
		picture.X += by
		p.Pictures = append(p.Pictures, picture)
	}
	for _, text := range from.Texts {
		text.X += by
		p.Texts = append(p.Texts, text)
	}
}
