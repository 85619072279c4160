package editor

import (
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/base/source"
	"github.com/tablec/tablec/compiler/internal/command/edit"
)

// The actions that work on the text of a file, and not through a form.

func (c *change) applyChanges(changes []FileChange) {
	c.isRaw = true
	for _, one := range changes {
		file := c.fileNamed(one.File)
		if file == nil || !file.isText {
			c.refuse("there is no file %s in this rulebook to change", one.File)
			return
		}
		text, isChanged := c.texts[file]
		if !isChanged {
			text = file.text
		}
		var fits bool
		c.texts[file], fits = one.Apply(text)
		if !fits {
			c.refuse("that part of %s has been changed since", one.File)
		}
	}
}

// setTOML replaces a subject's own text. A slip in it would hide the other items of its file, so that is refused,
// unless the subject is the whole file.
func (c *change) setTOML(it *subject, typed string) {
	c.isRaw = true
	decoded, encoding := source.Decode("", []byte(typed))
	if !it.file.isText || encoding != source.UTF8 {
		c.refuse("only text in the encoding UTF-8 can be edited here")
		return
	}
	start, end := it.excerpt()
	above, text, below := it.file.text[:start], decoded.Text, it.file.text[end:]
	if start == 0 && below == "" && it.file.parsed() == nil || it.path == nil {
		c.texts[it.file] = text
		return
	}
	text = strings.TrimRight(text, " \t\n")
	if start == end && text != "" && above != "" {
		above = strings.TrimRight(above, "\n") + "\n\n"
	}
	if below == "" && text != "" {
		below = "\n"
	}
	c.texts[it.file] = above + text + below
	if alone := c.parseTyped("", text, ""); alone != nil && c.parseTyped(above, text, below) != nil && (start > 0 || end < len(it.file.text)) {
		c.followHeading(it, alone, len(text))
	}
}

// parseTyped refuses text that is no TOML between its neighbours, and says on which of its own lines.
func (c *change) parseTyped(above, text, below string) *edit.File {
	var diags diag.List
	parsed := edit.Open(&source.File{Text: above + text + below}, &diags)
	if d := first(diags.Sorted(), func(d *diag.Diagnostic) bool { return d.Severity == diag.Error }); d != nil {
		before := text[:min(max(diag.SpanOf(d.At).Start-len(above), 0), len(text))]
		c.refuse("line %d: %s (%s)", strings.Count(before, "\n")+1, d.Message, d.Hint)
	}
	return parsed
}

// followHeading moves on to the item that the text now declares, if its id was changed.
func (c *change) followHeading(it *subject, typed *edit.File, length int) {
	if typed.HasLoosePairs() {
		c.refuse("start with a heading, such as [%s]; without one, these lines would join the item above", strings.Join(it.path, "."))
	} else if heading := typed.HeadingAt(length); !typed.Has(it.path) && len(heading) > 1 {
		c.subject = ident.Of(heading[1])
	}
}

// tidy formats a subject's own text, as tablec fmt would.
func (c *change) tidy(it *subject) {
	start, end := it.excerpt()
	if excerpt := edit.OpenText(it.file.text[start:end]); excerpt != nil {
		excerpt.Format()
		c.setTOML(it, excerpt.String())
	}
}
