package load

import (
	"cmp"
	"net/url"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/base/source"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/tree"
	"github.com/tablec/tablec/compiler/internal/sheet/inline"
)

// markdownFile is a file that notes take their text from.
type markdownFile struct {
	*source.File
	headings []inline.Heading
}

// takeText gives a note, or its patch, the text that its `from` names. A note with no title takes the section's heading too.
func (a *attacher) takeText(note section, owner *layer) {
	from := note.body.Get("from")
	if from == nil {
		return
	}
	if text := note.body.Field("text").Key; text != nil {
		a.diags.Errorf(diag.UnknownKey, text, "a note that takes its text from a file has none of its own").
			WithHint("take out text or from; or make them two notes")
		return
	}
	path, name := splitSection(from.Text)
	file := a.markdown(from, path)
	if file == nil {
		return
	}
	if !slices.Contains(owner.files, file.File) {
		owner.files = append(owner.files, file.File)
	}
	part, found := file.section(name)
	if !found {
		d := a.diags.Errorf(diag.UnknownName, diag.Within(from, len(from.Text)-len(name), len(from.Text)), "%s has no heading %s", file.Name, diag.Quote(name))
		a.diags.Suggest(d, name, "its headings are", func() []string {
			return slice.Map(file.headings, func(h inline.Heading) string { return h.Title })
		})
		return
	}
	needsTitle := note.kind == decl.NoteKind && note.body.Get("title") == nil
	if needsTitle && name == "" {
		part = file.underTitle(part)
	}
	if needsTitle && part.Title != "" {
		note.body.Add("title", tree.NewString(part.Title, diag.Outside(from)))
	}
	text := strings.TrimLeft(file.Text[part.From:part.To], "\n")
	start := part.To - len(text)
	text = strings.TrimRight(text, " \t\n")
	origin := diag.Within(diag.Whole{File: file.File}, start, start+len(text)).(diag.StringOrigin)
	note.body.Add("text", tree.NewString(text, tree.Spoken{StringOrigin: origin, Language: tree.LanguageOf(from)}))
}

// splitSection parts "rules.md#combat" at the # that follows the file's name, which may have one of its own.
func splitSection(from string) (path, section string) {
	for at, c := range from {
		if c == '#' && isMarkdown(from[:at]) {
			return from[:at], from[at+1:]
		}
	}
	return from, ""
}

func isMarkdown(path string) bool {
	return slices.Contains([]string{".md", ".markdown", ".txt"}, strings.ToLower(filepath.Ext(path)))
}

// markdown returns the file at a path, or nil after reporting why it cannot.
func (a *attacher) markdown(from *tree.Node, path string) *markdownFile {
	const hint = `write the path of a Markdown file from this file's folder, and perhaps a heading, as in "rules.md#combat"`
	if !isMarkdown(path) {
		a.diags.Errorf(diag.BadFile, from, "a note takes its text only from a file whose name ends in .md, .markdown or .txt").WithHint(hint)
		return nil
	}
	at := a.beside(from, path)
	data, err := a.readFile(at)
	if err != nil {
		a.unreadable("text", at, err, diag.Diagnostic{Severity: diag.Error, Code: diag.BadFile, At: from, Hint: hint})
		return nil
	}
	file, done := a.texts[at.path]
	if !done {
		text, encoding := source.Decode(at.String(), data)
		if acceptEncoding(text, encoding, a.diags) {
			file = &markdownFile{text, inline.Headings(text.Text)}
		}
		a.texts[at.path] = file
	}
	return file
}

// section finds a heading by its words or by its anchor, in which "-1" means the second of that name. For "" it gives all the text.
func (f *markdownFile) section(name string) (inline.Heading, bool) {
	if name == "" {
		return inline.Heading{From: inline.BodyStart(f.Text), To: len(f.Text)}, true
	}
	if at := slices.IndexFunc(f.headings, func(h inline.Heading) bool { return h.Title == name }); at >= 0 {
		return f.headings[at], true
	}
	unescaped, _ := url.PathUnescape(name)
	wanted, seen := lettersOf(cmp.Or(unescaped, name)), map[string]int{}
	if at := slices.IndexFunc(f.headings, func(h inline.Heading) bool { return lettersOf(h.Title) == wanted }); at >= 0 {
		return f.headings[at], true
	}
	for _, h := range f.headings {
		letters := lettersOf(h.Title)
		if seen[letters] > 0 && letters+strconv.Itoa(seen[letters]) == wanted {
			return h, true
		}
		seen[letters]++
	}
	return inline.Heading{}, false
}

// lettersOf keeps what a heading and its anchor have in common.
func lettersOf(heading string) string { return strings.ReplaceAll(ident.Of(heading), "_", "") }

// underTitle returns the section of a heading that starts the file and stands over all of it, or else the whole.
func (f *markdownFile) underTitle(whole inline.Heading) inline.Heading {
	if len(f.headings) > 0 && f.headings[0].To == whole.To && strings.TrimSpace(f.Text[whole.From:f.headings[0].Top]) == "" {
		return f.headings[0]
	}
	return whole
}
