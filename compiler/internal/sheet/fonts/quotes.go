package fonts

// Quotes is how a face draws ' and ". They stay the characters that were typed, so a search of the PDF finds them.
type Quotes uint8

// The ways to draw them. A face starts with Closing, which is also the apostrophe.
const (
	Closing Quotes = iota
	Opening
	Low // opens a quotation in German and Polish
	LeftAngle
	RightAngle
	Straight
)

// With returns the face that differs from this one only in its quotes.
func (f *Face) With(quotes Quotes) *Face { return f.variants[quotes] }

// addQuoteVariants measures the face, and makes one like it for each other way to draw quotes.
func (f *Face) addQuoteVariants() {
	for char := range f.latin {
		f.latin[char] = f.measure(rune(char))
	}
	f.variants = &[Straight + 1]*Face{Closing: f}
	for _, quotes := range []Quotes{Opening, Low, LeftAngle, RightAngle, Straight} {
		variant := new(*f)
		variant.quotes = quotes
		variant.latin['\''], variant.latin['"'] = variant.measure('\''), variant.measure('"')
		f.variants[quotes] = variant
	}
}

// drawnAs returns the character whose glyph is preferred for another.
func (f *Face) drawnAs(char rune) rune {
	switch char {
	case '\'':
		return [...]rune{Closing: '’', Opening: '‘', Low: '‚', LeftAngle: '‘', RightAngle: '’', Straight: char}[f.quotes]
	case '"':
		return [...]rune{Closing: '”', Opening: '“', Low: '„', LeftAngle: '«', RightAngle: '»', Straight: char}[f.quotes]
	}
	return char
}
