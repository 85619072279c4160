package html

import (
	"fmt"
	"html/template"
	"strconv"
	"strings"

	"github.com/tablec/tablec/compiler/internal/sheet/doc"
)

// card is a block as it stands on the page.
type card struct {
	*doc.Block
	ID       string // of the element
	Markup   template.HTML
	width    string // a class
	level    int    // of its heading
	action   Action // 0 if the script leaves it alone
	isChange bool   // it is in the list of house rules
}

// changePrefix starts the id of a card in the list of house rules. No item's id has a colon.
const changePrefix = ":house:"

func (w *writer) card(b *doc.Block, isUnderTitle bool) *card {
	c := &card{Block: b, ID: b.ID, width: widthOf(b.Table), level: 2}
	if isUnderTitle {
		c.level++
	}
	if b.Table != nil || w.actions[b.ID] == Resolve { // and so not a card of a deck, which has its table's id
		c.action = w.actions[b.ID]
	}
	w.written[b.ID]++
	if w.written[b.ID] > 1 { // an item may be on several panels
		c.ID += ":" + strconv.Itoa(w.written[b.ID])
	}
	return c
}

func (w *writer) changeCard(b *doc.Block) *card {
	return &card{Block: b, ID: changePrefix + b.ID, width: widthOf(b.Table), level: 3, isChange: true}
}

// markup is written here, and not by the template, which would take seconds over a large sheet.
func (w *writer) markup(c *card) template.HTML {
	var out strings.Builder
	class, item := "card "+c.width, ""
	switch {
	case c.action == Roll:
		class += " rolls"
	case c.Table == nil && c.Steps == nil && c.action == 0:
		class += " text"
	}
	if c.action != 0 {
		item = ` data-item="` + escape(c.Block.ID) + `"`
	}
	fmt.Fprintf(&out, "\n<article class=\"%s\" id=\"%s\" tabindex=\"-1\"%s>\n", strings.Join(strings.Fields(class), " "), escape(c.ID), item)
	w.writeHeader(&out, c)
	if c.Intro != nil {
		fmt.Fprintf(&out, "<div class=\"prose\">%s</div>\n", w.paragraphs(c.Intro, c.level))
	}
	if c.Table != nil {
		w.writeTable(&out, c.Table)
	}
	if c.Steps != nil {
		fmt.Fprintf(&out, "<div class=\"prose steps\">%s</div>\n", w.paragraphs(c.Steps, c.level))
	}
	if c.Footnotes != nil {
		out.WriteString("<div class=\"notes\">\n")
		for _, note := range c.Footnotes {
			fmt.Fprintf(&out, "<p><span>%s</span><span>%s</span></p>\n", escape(note.Marker), w.text(note.Text))
		}
		out.WriteString("</div>\n")
	}
	if w.changed[c.Block.ID] && !c.isChange {
		fmt.Fprintf(&out, "<a class=\"to-changes\" href=\"%s\">%s</a>\n", escape(fragment(changePrefix+c.Block.ID)), escape(w.language.Word("house_rules")))
	}
	out.WriteString("</article>")
	return template.HTML(strings.Clone(out.String())) // without the builder's spare room
}

// writeHeader writes the title with its button, and the form that the script fills.
func (w *writer) writeHeader(out *strings.Builder, c *card) {
	if c.Title == "" && c.Die == "" && c.action <= NoButton {
		return
	}
	title := escape(c.Title)
	if c.isChange && w.items[c.Block.ID] {
		title = link(fragment(c.Block.ID), title)
	}
	if c.Mark != "" {
		title += "<sup>" + escape(c.Mark) + "</sup>"
	}
	fmt.Fprintf(out, "<header><h%d>%s</h%[1]d>", c.level, title)
	button := func(class, name, markup string) {
		fmt.Fprintf(out, `<button class="%s" type="button" aria-label="%s">%s</button>`, class, escape(name+": "+c.Title), markup)
	}
	form := "<form></form>"
	switch c.action {
	case Roll:
		word := w.language.Word("roll")
		button("die", word+" "+c.Die, `<span class="scripted">`+escape(word)+" </span><b>"+escape(c.Die)+"</b>")
	case Resolve:
		word := w.language.Word("resolve")
		button("die scripted", word, escape(word))
	case LookUp:
		word := w.language.Word("look_up")
		button("die scripted quiet", word, escape(word))
		form = "<form hidden></form>"
	default:
		form = ""
		if c.Die != "" {
			out.WriteString(`<span class="die"><b>` + escape(c.Die) + "</b></span>")
		}
	}
	out.WriteString("</header>" + form + "\n")
}
