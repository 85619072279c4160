package load

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/files"
	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/base/source"
	"github.com/tablec/tablec/compiler/internal/base/style"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// Attachments are the fonts and pictures that a rulebook names. One that cannot be used is nil.
type Attachments struct {
	Font   *style.Font                   // of every sheet that names none
	Fonts  map[*tree.Node]*style.Font    // by the value of a font key
	Images map[*tree.Node]*style.Picture // by the value of an image or logo key
	InText model.Pictures
}

// maxAttached bounds the bytes of all the files that a rulebook names, as all are held in memory.
const maxAttached = 256 << 20

var (
	errFileTooLarge    = errors.New("its file is larger than the limit of 64 MiB")
	errTooMuchAttached = errors.New("with it, the rulebook's fonts, pictures and texts are over the limit of 256 MiB")
)

// attacher reads the files that a rulebook names, each once.
type attacher struct {
	*Stack
	fs    files.FS
	diags *diag.List

	read     map[string]attachedFile // by path
	bytes    int
	pictures map[[sha256.Size]byte]*style.Picture // so that copies of a file are one picture
	judged   map[string]judgedPicture             // by path
	texts    map[string]*markdownFile             // by path
}

type attachedFile struct {
	data []byte
	err  error
}

// Attach reads the fonts, pictures and Markdown files that the rulebooks name, each from the folder of the file that names it.
// Only a stack from Tree needs it called.
func (s *Stack) Attach(from files.FS, diags *diag.List) {
	s.Attachments = Attachments{Fonts: map[*tree.Node]*style.Font{}, Images: map[*tree.Node]*style.Picture{}, InText: model.Pictures{}}
	a := attacher{
		Stack: s, fs: from, diags: diags, read: map[string]attachedFile{},
		pictures: map[[sha256.Size]byte]*style.Picture{}, judged: map[string]judgedPicture{}, texts: map[string]*markdownFile{},
	}
	for _, l := range s.layers {
		if l.builtin {
			continue // they name no files
		}
		a.font(l.manifest.Get("font"))
		s.Font = cmp.Or(s.Fonts[l.manifest.Get("font")], s.Font)
		for _, item := range l.sections {
			if item.broken {
				continue
			}
			a.font(item.body.Get("font"))
			a.image(item.body.Get("image"), item.id())
			a.image(item.body.Get("logo"), item.id())
			if item.kind == decl.NoteKind || item.kind == patchKind {
				a.takeText(item, l)
			}
			a.picturesIn(item.body, item.id())
		}
	}
}

// beside returns where a path leads from the file in which a node was written.
func (a *attacher) beside(node *tree.Node, path string) location {
	from := location{fs: a.fs}
	if file := node.Span().File; file != nil {
		from.path = filepath.FromSlash(file.Name)
	}
	return from.beside(path)
}

func (a *attacher) readFile(at location) ([]byte, error) {
	file, done := a.read[at.path]
	if done {
		return file.data, file.err
	}
	a.Paths = append(a.Paths, at.path)
	file.err = at.mustBePlain()
	if file.err == nil {
		file.data, file.err = files.Read(at.fs, at.path, int64(min(source.MaxBytes, maxAttached-a.bytes))+1)
	}
	switch {
	case len(file.data) > source.MaxBytes:
		file = attachedFile{err: errFileTooLarge}
	case len(file.data) > maxAttached-a.bytes:
		file = attachedFile{err: errTooMuchAttached}
	}
	a.read[at.path], a.bytes = file, a.bytes+len(file.data)
	return file.data, file.err
}

// unreadable reports a file that could not be read. Its hint names a neighbour that may have been meant, or else is the one given.
func (a *attacher) unreadable(what string, at location, err error, finding diag.Diagnostic) {
	finding.Message = fmt.Sprintf("the %s cannot be read: %s", what, files.Reason(err))
	switch {
	case errors.Is(err, files.ErrOutside):
		finding.Severity, finding.Hint = diag.Error, "move it into the folder that --root names"
	case errors.Is(err, errFileTooLarge), errors.Is(err, errTooMuchAttached):
		finding.Hint = "use a smaller file"
		if finding.Severity == diag.Error {
			finding.Code = diag.Limit
		}
	case errors.Is(err, fs.ErrNotExist):
		if meant := neighbourOf(at); meant != "" {
			finding.Hint = fmt.Sprintf("did you mean %s?", diag.Quote(meant))
		}
	}
	a.diags.Add(&finding)
}

// neighbourOf returns the name of a file that differs from a missing one only in its capitals, signs or extension, or "".
func neighbourOf(missing location) string {
	entries, _ := missing.fs.ReadDir(filepath.Dir(missing.path))
	stem := ident.Of(source.Stem(missing.path))
	for _, entry := range entries {
		if name := entry.Name(); !entry.IsDir() && !IsTOML(name) && name != filepath.Base(missing.path) && ident.Of(source.Stem(name)) == stem {
			return name
		}
	}
	return ""
}

func (a *attacher) font(font *tree.Node) {
	if font == nil {
		return
	}
	face := func(path *tree.Node) []byte {
		if path == nil {
			return nil
		}
		at := a.beside(path, path.Text)
		data, err := a.readFile(at)
		if err != nil {
			a.unreadable("font", at, err, diag.Diagnostic{
				Severity: diag.Error, Code: diag.BadFont, At: path, Hint: "write the path of a .ttf, .otf or .ttc file, from this file's folder",
			})
		}
		return data
	}
	regular := shortOr(font, "regular")
	if regular == nil {
		a.diags.Errorf(diag.MissingKey, font, "this font has no regular face").WithHint(`add regular = "….ttf"`)
	}
	a.Fonts[font] = &style.Font{
		Regular: face(regular), Bold: face(font.Get("bold")), Italic: face(font.Get("italic")), BoldItalic: face(font.Get("bold_italic")),
		Family: font.Get("family").String(), Origin: font,
	}
}
