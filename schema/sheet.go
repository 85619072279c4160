package schema

// Sheet is a selection of items to print.
type Sheet struct {
	Item
	Page
	// One page each.
	Panels []Panel `toml:"panels"`
	// In place of panels: ids of the items to place. Default: all.
	Items []string `toml:"items"`
}

// Page is the paper and the look of a sheet.
type Page struct {
	// letter, a4, a5, legal, half-letter, or a size such as "6x6in" or "140x216mm". Default: letter.
	Paper string `toml:"paper"`
	// Which way up the paper is.
	Orientation string `toml:"orientation" oneof:"portrait landscape"`
	// The blank edge of the page, such as "0.4in", "10mm" or "20pt".
	Margin Scalar `toml:"margin"`
	// Prints marks to cut along.
	CropMarks bool `toml:"crop_marks"`
	// The smallest type to accept, in points. Default: 7.
	MinFont float64 `toml:"min_font"`
	// Fits the items on exactly this many pages.
	Pages int `toml:"pages"`
	// The colour of headings: "#rrggbb", or a name such as "green".
	Accent string `toml:"accent"`
	// The look: classic has filled headers, light has rules, and ink is black and white.
	Theme string `toml:"theme" oneof:"classic light ink"`
	// Adds a column of chances to roll tables.
	Odds bool `toml:"odds"`
	// Your own TrueType font, as a path from this file.
	Font Font `toml:"font"`
}

// Panel is one page of a screen.
type Panel struct {
	// The heading of the page.
	Title string `toml:"title"`
	// Ids of the items on it.
	Items []string `toml:"items"`
}

// Font is the TrueType files of a family.
type Font struct {
	// The upright face.
	Regular string `toml:"regular" form:"short"`
	// The bold face.
	Bold string `toml:"bold"`
	// The italic face.
	Italic string `toml:"italic"`
	// The bold italic face.
	BoldItalic string `toml:"bold_italic"`
}
