package formats

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/sheet/pdf"
)

// Format is a kind of output.
type Format string

// The formats.
const (
	Go       Format = "go"
	Markdown Format = "md"
	PDF      Format = "pdf"
	HTML     Format = "html"
	JSON     Format = "json"
	Foundry  Format = "foundry"
	Roll20   Format = "roll20"
	CSV      Format = "csv"
)

// No id has a dot, so no table's file has either name.
const (
	jsonFile   = "rulebook.tablec.json"
	roll20File = "roll20.txt"
)

// ParseFormats reads the names of formats. For none it returns the default ones.
func ParseFormats(names []string) (formats []Format, err error) {
	if len(names) == 0 {
		return []Format{Go, Markdown, PDF, HTML}, nil
	}
	for _, name := range names {
		format := Format(strings.ToLower(strings.TrimSpace(name)))
		if !slices.Contains([]Format{Go, Markdown, PDF, HTML, JSON, Foundry, Roll20, CSV}, format) {
			return nil, fmt.Errorf("there is no format %q; the formats are go, md, pdf, html, json, foundry, roll20 and csv", name)
		}
		formats = append(formats, format)
	}
	return formats, nil
}

// FormatOf returns the format that makes files of a name, or "".
func FormatOf(file string) Format {
	switch extension := Format(strings.TrimPrefix(path.Ext(file), ".")); {
	case file == jsonFile:
		return JSON
	case file == roll20File:
		return Roll20
	case extension == JSON:
		return Foundry
	case slices.Contains([]Format{Go, Markdown, PDF, HTML, CSV}, extension):
		return extension
	}
	return ""
}

// Same reports whether a file on disk is as good as one just generated.
func Same(file string, old, fresh []byte) bool {
	if FormatOf(file) == PDF {
		return bytes.Equal(old, fresh) || pdf.Same(old, fresh)
	}
	// Git may check text out with Windows line ends.
	unix := func(text []byte) []byte { return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")) }
	return bytes.Equal(old, fresh) || bytes.Equal(unix(old), unix(fresh))
}
