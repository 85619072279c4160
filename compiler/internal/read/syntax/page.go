package syntax

import (
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/image/colornames"

	"github.com/tablec/tablec/compiler/internal/model"
)

// PaperHint says what ParsePaper takes.
const PaperHint = `letter, legal, half-letter, tabloid, a3, a4, a5, b5, jis-b5, or a size from 1 to 200 inches such as "6x6in" or "140x216mm"`

// ParsePaper parses the name of a paper, which is upright, or a size.
func ParsePaper(text string) (model.Paper, bool) {
	text = strings.ReplaceAll(strings.ReplaceAll(strings.ToLower(text), " ", ""), "×", "x")
	switch strings.ReplaceAll(strings.ReplaceAll(text, "-", ""), "_", "") {
	case "letter":
		text = "8.5x11in"
	case "legal":
		text = "8.5x14in"
	case "halfletter":
		text = "5.5x8.5in"
	case "tabloid":
		text = "11x17in"
	case "a3":
		text = "297x420mm"
	case "a4":
		text = "210x297mm"
	case "a5":
		text = "148x210mm"
	case "b5":
		text = "176x250mm"
	case "jisb5": // the B5 that is sold in Japan
		text = "182x257mm"
	}
	across, down, _ := strings.Cut(text, "x")
	if strings.TrimLeft(across, "0123456789.") == "" {
		across += strings.TrimLeft(down, "0123456789.")
	}
	width, widthOK := ParseLength(across)
	height, heightOK := ParseLength(down)
	const inch = 72
	return model.Paper{Width: width, Height: height}, widthOK && heightOK && min(width, height) >= inch && max(width, height) <= 200*inch
}

// ParseLength parses a length with its unit, such as "0.4in", into points.
func ParseLength(text string) (points float64, ok bool) {
	text = strings.ToLower(strings.TrimSpace(text))
	unit := strings.TrimLeft(text, "0123456789.")
	number, err := strconv.ParseFloat(text[:len(text)-len(unit)], 64)
	switch strings.TrimSpace(unit) {
	case "in", `"`, "″":
		return number * 72, err == nil
	case "mm":
		return number * 72 / 25.4, err == nil
	case "cm":
		return number * 72 / 2.54, err == nil
	case "pt":
		return number, err == nil
	}
	return 0, err == nil && unit == "" && number == 0
}

// ParseColor turns "#rgb", "#rrggbb" or the name of a CSS colour into "#rrggbb".
func ParseColor(text string) (string, bool) {
	text = strings.ToLower(strings.ReplaceAll(text, " ", ""))
	if named, ok := colornames.Map[text]; ok {
		return fmt.Sprintf("#%02x%02x%02x", named.R, named.G, named.B), true
	}
	hex := strings.TrimPrefix(text, "#")
	if len(hex) == 3 {
		hex = string([]byte{hex[0], hex[0], hex[1], hex[1], hex[2], hex[2]})
	}
	return "#" + hex, len(hex) == 6 && strings.Trim(hex, "0123456789abcdef") == ""
}
