package preview

import (
	"fmt"
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/fonts"
	"github.com/tablec/tablec/compiler/internal/sheet/frame"
)

// Drawing is a page as geometry, in hundredths of a point. It is painted in order: boxes, pictures, texts.
type Drawing struct {
	Width    frame.Length `json:"width"`
	Height   frame.Length `json:"height"`
	Boxes    []box        `json:"boxes"`
	Pictures []picture    `json:"pictures"`
	Texts    []text       `json:"texts"`
	Items    []item       `json:"items"`
}

// rect is left, top, width and height.
type rect [4]frame.Length

func rectOf(r frame.Rect) rect { return rect{r.X, r.Y, r.W, r.H} }

type box struct {
	At      rect         `json:"at"`
	Color   string       `json:"color"`
	Radius  frame.Length `json:"radius,omitempty"`
	Outline frame.Length `json:"outline,omitempty"`
}

type picture struct {
	At    rect   `json:"at"`
	Asset string `json:"asset"`
}

type text struct {
	At     rect   `json:"at"` // left, baseline, width and size
	Text   string `json:"text"`
	Color  string `json:"color"`
	Font   string `json:"font"` // an asset
	Bold   bool   `json:"bold,omitempty"`
	Italic bool   `json:"italic,omitempty"` // like Bold, it is to be imitated
}

type item struct {
	At    rect   `json:"at"`
	ID    string `json:"id"`
	Cells []cell `json:"cells"`
}

// cell has the position of its row among those that are no headings, or -1 for a head.
type cell struct {
	At     rect `json:"at"`
	Row    int  `json:"row"`
	Column int  `json:"column"`
}

func hex(c frame.Color) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

func (p *Preview) draw(set *setting, page *frame.Page) *Drawing {
	d := &Drawing{Width: set.frames.Width, Height: set.frames.Height, Items: []item{}}
	d.Boxes = slice.Map(page.Boxes, func(b frame.Box) box { return box{rectOf(b.Rect), hex(b.Color), b.Radius, b.Outline} })
	d.Pictures = slice.Map(page.Pictures, func(placed frame.Picture) picture {
		key := fmt.Sprintf("%x", placed.Picture.Sum[:12])
		p.assets.Store(key, func() []byte { return placed.Picture.Data })
		return picture{rectOf(placed.Rect), key}
	})
	keys := map[*fonts.Face]string{}
	d.Texts = slice.Map(page.Texts, func(t frame.Text) text {
		face, imitate := t.Font.Face, t.Font.Imitate
		if keys[face] == "" {
			keys[face] = face.Identity()
			p.assets.Store(keys[face], face.File)
		}
		return text{rect{t.X, t.Baseline, t.Width, t.Size}, face.Drawn(t.Text), hex(t.Color), keys[face], imitate&fonts.Bold != 0, imitate&fonts.Italic != 0}
	})
	for _, placed := range page.Items {
		if set.isItem(placed) {
			d.Items = append(d.Items, item{rectOf(placed.Rect), placed.ID, set.cellsOf(placed)})
		}
	}
	return d
}

func (set *setting) cellsOf(placed frame.Item) []cell {
	var table *doc.Table
	for _, section := range set.document.Sections {
		if at := slices.IndexFunc(section.Blocks, func(b *doc.Block) bool { return b.ID == placed.ID }); at >= 0 {
			table = section.Blocks[at].Table
		}
	}
	isFaulty := set.of.Draft().Faulty[placed.ID] != nil // and so has its rows as they were typed
	return slice.Map(placed.Cells, func(c frame.Cell) cell {
		row := int(c.Row)
		if table != nil && !isFaulty && row >= 0 && row < len(table.Rows) {
			row = table.Rows[row].Index
		}
		return cell{rectOf(c.Rect), row, int(c.Column)}
	})
}
