package html

import (
	"encoding/base64"
	"fmt"
	"html/template"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/style"
)

// gallery embeds each picture once. An img element can't share its data with another, so a picture that prints
// several times is defined in an SVG at the end of the page, and each place refers to that.
type gallery struct {
	uses   map[*style.Picture]int
	order  []*style.Picture
	shared []*style.Picture
}

func (g *gallery) markup(p *style.Picture, description, class string) string {
	if at := slices.Index(g.shared, p); at >= 0 {
		name := `aria-hidden="true"`
		if description != "" {
			name = `role="img" aria-label="` + escape(description) + `"`
		}
		return fmt.Sprintf(`<svg class="%s" %s width="%d" height="%d" viewBox="0 0 %[3]d %[4]d"><use href="#:picture%d"/></svg>`, class, name, p.Width, p.Height, at)
	}
	if g.uses == nil {
		g.uses = map[*style.Picture]int{}
	}
	g.uses[p]++
	if g.uses[p] > 1 {
		return "" // the page will be written again, with this one shared
	}
	g.order = append(g.order, p)
	return fmt.Sprintf(`<img class="%s" alt="%s" width="%d" height="%d" src="%s">`, class, escape(description), p.Width, p.Height, dataAddress(p))
}

// repeated lists the pictures that have printed more than once, or is nil.
func (g *gallery) repeated() (pictures []*style.Picture) {
	for _, p := range g.order {
		if g.uses[p] > 1 {
			pictures = append(pictures, p)
		}
	}
	return pictures
}

func (g *gallery) definitions() template.HTML {
	var out strings.Builder
	for at, p := range g.shared {
		fmt.Fprintf(&out, `<image id=":picture%d" width="%d" height="%d" href="%s"/>`, at, p.Width, p.Height, dataAddress(p))
	}
	return template.HTML(out.String())
}

func dataAddress(p *style.Picture) string {
	return "data:image/" + string(p.Format) + ";base64," + base64.StdEncoding.EncodeToString(p.Data)
}
