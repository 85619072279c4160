package editor

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/command/edit"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/syntax"
	"github.com/tablec/tablec/compiler/internal/read/toml"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// Panel is a page of a sheet, with the ids of its items.
type Panel struct {
	Title string   `json:"title"`
	Items []string `json:"items"`
}

// Board is what is on a sheet.
type Board struct {
	Panels []Panel `json:"panels"`
	// HasPanels is false where the items find their own places. They are then given as one panel.
	HasPanels bool `json:"hasPanels"`
	// CanArrange says that it has panels, or can be given some.
	CanArrange bool `json:"canArrange"`
}

func sheetFields(it *subject) []fieldSpec {
	sheet, wayUp := it.item.Sheet, "portrait"
	if paper, _ := syntax.ParsePaper(it.written("paper").String()); paper.Width > paper.Height {
		wayUp = "landscape"
	}
	specs := []fieldSpec{
		{key: "paper", label: "Paper", control: choice, otherwise: "letter", choices: []string{"letter", "Letter", "a4", "A4", "a5", "A5", "legal", "Legal", "half-letter", "Half letter"}},
		{key: "orientation", label: "Way up", control: choice, otherwise: wayUp, choices: []string{"portrait", "Upright", "landscape", "Wide"}},
		{key: "theme", label: "Theme", control: choice, otherwise: "classic", choices: []string{"classic", "Classic", "light", "Light", "ink", "Black ink"}},
		{key: "accent", label: "Colour", control: colour},
		{key: "min_font", label: "Smallest type, in points", hint: "7", spelling: asNumber},
		{key: "odds", label: "Print each row's chance", control: toggle},
		{key: "crop_marks", label: "Print marks to cut along", control: toggle},
	}
	if sheet != nil && len(sheet.Panels) == 0 {
		specs = append(specs, fieldSpec{key: "pages", label: "Pages", hint: "as many as it needs", spelling: asScalar})
	}
	return specs
}

func idsOf(names []*tree.Node) []string {
	return slice.Map(names, func(name *tree.Node) string { return ident.Of(name.String()) })
}

func panelsOf(sheet *decl.Sheet) []Panel {
	return slice.Map(sheet.Panels, func(panel decl.Panel) Panel { return Panel{panel.Title.String(), idsOf(panel.Items)} })
}

// boardOf returns nil for a subject that is no sheet.
func (s *Snapshot) boardOf(it *subject) *Board {
	if it.item == nil || it.item.Sheet == nil {
		return nil
	}
	sheet := it.item.Sheet
	if len(sheet.Panels) > 0 {
		return &Board{Panels: panelsOf(sheet), HasPanels: true, CanArrange: true}
	}
	ids := idsOf(sheet.Items)
	if sheet.AllItems {
		without := idsOf(sheet.Without)
		for _, item := range s.declared.Items {
			if item.Kind != decl.SheetKind && !slices.Contains(without, item.ID) {
				ids = append(ids, item.ID)
			}
		}
	}
	isSpecial := cmp.Or(it.written("chapters"), it.written("cards")) != nil
	return &Board{Panels: []Panel{{Items: ids}}, CanArrange: !it.isPatched && !isSpecial && it.written("pages") != nil}
}

// place takes some items off a sheet and, unless the position of the panel is negative, puts them on that panel
// before another item, or last. One past the last panel is a new one.
func (c *change) place(it *subject, ids []string, panel int, before string) {
	board := c.boardOf(it)
	if board == nil || panel > len(board.Panels) || cmp.Or(it.written("chapters"), it.written("cards")) != nil {
		c.refuseForm()
		return
	}
	panels := slice.Map(board.Panels, func(p Panel) Panel {
		return Panel{p.Title, slices.DeleteFunc(slices.Clone(p.Items), func(id string) bool { return slices.Contains(ids, id) })}
	})
	if !board.HasPanels {
		panel = min(panel, 0)
	}
	if panel == len(panels) {
		panels = append(panels, Panel{})
	}
	if panel >= 0 {
		items := panels[panel].Items
		at := slices.Index(items, before)
		if at < 0 {
			at = len(items)
		}
		panels[panel].Items = slices.Insert(items, at, ids...)
	}
	switch {
	case board.HasPanels:
		c.arrange(it, panels)
	case it.isPatched:
		c.patchItems(it, board.Panels[0].Items, panels[0].Items)
	case !slices.Equal(board.Panels[0].Items, panels[0].Items):
		c.setItems(it, edit.Path{"items"}, panels[0].Items)
	}
}

// patchItems adds and removes the items of a base's sheet that has no panels.
func (c *change) patchItems(it *subject, old, fresh []string) {
	note := func(id, key, opposite string) {
		if written := first(itemsOf(it.own.Get(opposite)), func(name *tree.Node) bool { return ident.Of(name.String()) == id }); written != nil {
			c.restore(it, opposite, written.String())
		} else {
			c.appendTo(it, key, toml.Quote(id))
		}
	}
	for _, id := range old {
		if !slices.Contains(fresh, id) {
			note(id, "remove", "add")
		}
	}
	for _, id := range fresh {
		if !slices.Contains(old, id) {
			note(id, "add", "remove")
		}
	}
}

// setItems makes a list hold some ids. Those that it has already keep their spellings and comments.
func (c *change) setItems(it *subject, path edit.Path, ids []string) {
	list, held := c.list(it, path...), idsOf(itemsOf(it.at(path)))
	if list.Len() != len(held) {
		c.refuseForm()
		return
	}
	for i, id := range slices.Backward(slices.Clone(held)) {
		if !slices.Contains(ids, id) {
			list.Remove(i)
			held = slices.Delete(held, i, i+1)
		}
	}
	for i, id := range ids {
		switch at := slices.Index(held, id); {
		case at < 0:
			list.Insert(min(i, list.Len()), toml.Quote(id))
			held = slices.Insert(held, min(i, len(held)), id)
		case at > i:
			list.Move(at, i)
			held = slices.Insert(slices.Delete(held, at, at+1), i, id)
		}
	}
}

func (p Panel) spelled() string {
	return groupOf("title", asText(p.Title), "items", listOf(slice.Map(p.Items, toml.Quote)))
}

// arrange gives a sheet panels. One fewer than it has means that an empty one is taken out.
func (c *change) arrange(it *subject, panels []Panel) {
	board := c.boardOf(it)
	switch {
	case board == nil || !board.CanArrange || len(panels) == 0:
		c.refuse("this sheet places its items by itself")
		return
	case !board.HasPanels:
		c.set(it, edit.Path{"items"}, "")
		c.set(it, edit.Path{"pages"}, "")
		c.set(it, edit.Path{"panels"}, "[\n  "+strings.Join(slice.Map(panels, Panel.spelled), ",\n  ")+",\n]")
		return
	case len(panels) < len(board.Panels):
		c.removePanel(it, board.Panels, panels)
		return
	}
	for i, panel := range panels {
		switch {
		case i < len(board.Panels):
			c.setPanel(it, i, board.Panels[i], panel)
		case it.isPatched:
			c.appendTo(it, "add_panels", panel.spelled())
		default:
			c.addPanel(it, panel)
		}
	}
}

func (c *change) addPanel(it *subject, panel Panel) {
	c.set(it, edit.Path{"pages"}, "") // which could only repeat the number of panels
	if file := c.open(it.file); file.Get(it.path.To("panels")) == nil {
		file.Append("[[" + strings.Join(slice.Map(it.path.To("panels"), toml.Key), ".") + "]]\nitems = " + listOf(slice.Map(panel.Items, toml.Quote)))
		return
	}
	c.appendTo(it, "panels", panel.spelled())
}

func (c *change) removePanel(it *subject, old, fresh []Panel) {
	gone := 0
	for gone < len(fresh) && fresh[gone].Title == old[gone].Title && slices.Equal(fresh[gone].Items, old[gone].Items) {
		gone++
	}
	path := it.pathTo(it.item.Sheet.Panels[gone].At)
	if len(path) != 2 || path[0] == "change" {
		c.refuse("a house rule cannot take out a panel of the game's own")
		return
	}
	c.set(it, path, "")
}

func (c *change) setPanel(it *subject, i int, old, fresh Panel) {
	path := it.pathTo(it.item.Sheet.Panels[i].At)
	var was *Panel // in the base
	isDeclared := len(path) == 2 && path[0] != "change"
	movesItems := it.isPatched && cmp.Or(it.own.Get("add"), it.own.Get("remove")) != nil
	if !isDeclared || movesItems {
		path = edit.Path{"change", strconv.Itoa(i + 1)}
		if base := declaredIn(c.base(), it.name); base != nil && base.Sheet != nil && i < len(base.Sheet.Panels) {
			was = &panelsOf(base.Sheet)[i]
			if byTitle := keyFor(it.own.Get("change"), was.Title); it.own.Get("change").Get(byTitle) != nil {
				path[1] = byTitle
			}
		}
	}
	switch {
	case fresh.Title == old.Title:
	case was != nil && fresh.Title == was.Title:
		c.set(it, path.To("title"), "")
	default:
		c.set(it, path.To("title"), orEmpty(asText(fresh.Title)))
	}
	switch {
	case slices.Equal(fresh.Items, old.Items):
	case was != nil && slices.Equal(fresh.Items, was.Items) && !movesItems:
		c.set(it, path.To("items"), "")
	default:
		c.setItems(it, path.To("items"), fresh.Items)
	}
}
