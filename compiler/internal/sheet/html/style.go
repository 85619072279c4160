package html

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/style"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	templates "github.com/tablec/tablec/templates/html"
)

// palette collects a class for each tint in use, since the page's policy forbids styles on elements.
type palette struct {
	rules   map[string]string
	accents []doc.Color // of the sections that have their own
}

// accentClass returns the class that gives a section its accent, or "" for nil.
func (p *palette) accentClass(accent *doc.Color) string {
	if accent == nil {
		return ""
	}
	if !slices.Contains(p.accents, *accent) {
		p.accents = append(p.accents, *accent)
	}
	return "a-" + hex(*accent)[1:]
}

// shades is how many strengths a shaded cell may have.
const shades = 20

// classOf returns the classes that tint a cell, each after a space.
func (p *palette) classOf(cell doc.Cell) string {
	var class, rule string
	switch shade := math.Round(cell.Shade * shades); {
	case cell.Color != nil:
		class, rule = "c-"+hex(*cell.Color)[1:], "--color: "+channels(*cell.Color)
	case shade > 0:
		class, rule = fmt.Sprintf("s-%02.0f", shade), fmt.Sprintf("--share: %.2f", shade/shades)
	default:
		return ""
	}
	if p.rules == nil {
		p.rules = map[string]string{}
	}
	p.rules[class] = rule
	return " tinted " + class
}

// styleSheet returns the fixed style with a document's own colours and paper.
func styleSheet(d *doc.Document, tints *palette) string {
	var css strings.Builder
	fmt.Fprintf(&css, "\n:root {\n%s}\n", accents(d.Style))
	for _, accent := range tints.accents {
		fmt.Fprintf(&css, ".%s {\n%s}\n", tints.accentClass(&accent), accents(doc.Style{Accent: accent, Theme: d.Style.Theme}))
	}
	css.WriteString(templates.Style + templates.Controls)
	fmt.Fprintf(&css, "@media screen { :root[data-mode=dark], [data-mode=dark] .panel {\n%s} }\n", templates.Dark)
	fmt.Fprintf(&css, "@media screen and (prefers-color-scheme: dark) { :root:not([data-mode]), :root:not([data-mode]) .panel {\n%s} }\n", templates.Dark)
	if d.Page.Width > 0 {
		fmt.Fprintf(&css, "@page { size: %.1fpt %.1fpt; margin: 28pt; }\n", d.Page.Width, d.Page.Height)
	}
	for _, class := range slices.Sorted(maps.Keys(tints.rules)) {
		fmt.Fprintf(&css, ".%s { %s; }\n", class, tints.rules[class])
	}
	return css.String()
}

// accents derives colours that stay legible in both modes, whatever accent the author chose.
func accents(chosen doc.Style) string {
	black, white := doc.Color{}, doc.Color{R: 255, G: 255, B: 255}
	accent, onAccent := chosen.Accent, white
	if chosen.Theme == style.Ink {
		accent = black
	}
	if contrast(accent, black) > contrast(accent, white) && contrast(accent, white) < 4.5 {
		onAccent = black
	}
	onLight, onDark := towards(accent, black, white, 6), towards(brightest(accent), white, black, 9)
	if chosen.Theme == style.Ink {
		onDark = white
	}
	return fmt.Sprintf("  --accent: %s;\n  --on-accent: %s;\n  --accent-deep: %s;\n"+
		"  --accent-on-light: %s;\n  --accent-on-light-rgb: %s;\n  --accent-on-dark: %s;\n  --accent-on-dark-rgb: %s;\n",
		hex(accent), hex(onAccent), hex(towards(accent, black, white, 9)), hex(onLight), channels(onLight), hex(onDark), channels(onDark))
}

// brightest scales a dark colour up, which keeps more of its hue than adding white does.
func brightest(c doc.Color) doc.Color {
	const top = 220
	most := int(max(c.R, c.G, c.B))
	if most == 0 || most >= top {
		return c
	}
	scale := func(channel uint8) uint8 { return uint8(int(channel) * top / most) }
	return doc.Color{R: scale(c.R), G: scale(c.G), B: scale(c.B)}
}

// towards mixes a colour with another, just until it has some contrast with a background.
func towards(c, other, background doc.Color, least float64) doc.Color {
	const steps = 32
	for step := range steps {
		mix := func(from, to uint8) uint8 { return uint8((int(from)*(steps-step) + int(to)*step) / steps) }
		if mixed := (doc.Color{R: mix(c.R, other.R), G: mix(c.G, other.G), B: mix(c.B, other.B)}); contrast(mixed, background) >= least {
			return mixed
		}
	}
	return other
}

// contrast is the ratio of the Web Content Accessibility Guidelines.
func contrast(a, b doc.Color) float64 {
	x, y := luminance(a)+0.05, luminance(b)+0.05
	return max(x, y) / min(x, y)
}

func luminance(c doc.Color) float64 {
	linear := func(channel uint8) float64 {
		v := float64(channel) / 255
		if v <= 0.04045 {
			return v / 12.92
		}
		return math.Pow((v+0.055)/1.055, 2.4)
	}
	return 0.2126*linear(c.R) + 0.7152*linear(c.G) + 0.0722*linear(c.B)
}

func hex(c doc.Color) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

func channels(c doc.Color) string { return fmt.Sprintf("%d, %d, %d", c.R, c.G, c.B) }
