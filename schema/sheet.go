package schema

// Sheet is a selection of items to print.
type Sheet struct {
	Item
	Page
	// One page each.
	Panels []Panel `toml:"panels"`
	// In place of panels: the parts of a book, which flow over as many pages as they need.
	Chapters []Panel `toml:"chapters"`
	// In place of panels: ids of the items to place. Default: all.
	Items []string `toml:"items"`
}

// Page is the paper and the look of a sheet.
type Page struct {
	// letter, a4, a5, b5, legal, half-letter, or a size such as "6x6in" or "140x216mm". Default: letter.
	Paper string `toml:"paper"`
	// Which way up the paper is.
	Orientation string `toml:"orientation" oneof:"portrait landscape"`
	// The blank edge of the page, such as "0.4in", "10mm" or "20pt".
	Margin Scalar `toml:"margin"`
	// Prints marks to cut along.
	CropMarks bool `toml:"crop_marks"`
	// The smallest type to accept, in points. Default: 7.
	MinFont float64 `toml:"min_font"`
	// The largest type to use, in points. Default: 14 on a screen.
	MaxFont float64 `toml:"max_font"`
	// Fits the items on exactly this many pages.
	Pages int `toml:"pages"`
	// The colour of headings: "#rrggbb", or a name such as "green".
	Accent string `toml:"accent"`
	// The look: classic has filled headers, light has rules, and ink is black and white.
	Theme string `toml:"theme" oneof:"classic light ink"`
	// Adds a column of chances to roll tables.
	Odds bool `toml:"odds"`
	// Your own font (.ttf, .otf or .ttc), as a path from this file.
	Font Font `toml:"font"`
	// A PNG or JPEG picture for the head of each page, as a path from this file.
	Logo string `toml:"logo"`
	// Starts a sheet that flows with a page for its title, logo, image and text.
	Cover bool `toml:"cover"`
	// Also writes ID-booklet.pdf, with two pages a side in the order for folding.
	Booklet bool `toml:"booklet"`
	// In place of items: a card for each row of a table.
	Cards Cards `toml:"cards"`
}

// Cards is a deck that is made from a table.
type Cards struct {
	// The id of the table.
	From string `toml:"from" form:"short"`
	// The size of a card, such as "63x88mm". Default: "2.5x3.5in".
	Size string `toml:"size"`
}

// Panel is one page of a screen, or a chapter of a book.
type Panel struct {
	// The heading.
	Title string `toml:"title"`
	// Ids of the items on it.
	Items []string `toml:"items"`
	// The colour of its headings, in place of the sheet's.
	Accent string `toml:"accent"`
}

// Font is the files of a family.
type Font struct {
	// The upright face.
	Regular string `toml:"regular" form:"short"`
	// The bold face.
	Bold string `toml:"bold"`
	// The italic face.
	Italic string `toml:"italic"`
	// The bold italic face.
	BoldItalic string `toml:"bold_italic"`
	// Which family to take from a .ttc collection. Default: its first.
	Family string `toml:"family"`
}
