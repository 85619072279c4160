// Package load reads a rulebook's files and those of the rulebooks that it extends, checks their keys
// against package schema, and applies the house rules.
package load

import (
	"errors"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/files"
	"github.com/tablec/tablec/compiler/internal/base/source"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/toml"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// Stack is a rulebook on top of those that it extends.
type Stack struct {
	layers []*layer // the base first
	// Sound is false if the files are so damaged that checking them would only give false findings.
	Sound bool
	// Disposable is set by a caller that has no use for the stack once it is checked. Its rows are then let go as they are read.
	// It must have no patches, which have it assembled again.
	Disposable bool
	// Paths are the files and folders on disk that were read, or looked for.
	Paths []string
	// LeftOut says, by id, why each addition that gave way is missing.
	LeftOut map[string]string
	Attachments
}

// Open reads the rulebook at a path, or builtin:NAME. It returns an error only if that cannot be read at all.
func Open(from files.FS, path string, diags *diag.List) (*Stack, error) {
	l := loader{stack: &Stack{Sound: true}, diags: diags}
	return l.openAll(from, path)
}

// Salvage is Open for a draft: of a file that is too damaged to be read whole, it keeps each item that can be.
func Salvage(from files.FS, path string, diags *diag.List) (*Stack, error) {
	l := loader{stack: &Stack{Sound: true}, diags: diags, salvages: true}
	return l.openAll(from, path)
}

func (l *loader) openAll(from files.FS, path string) (*Stack, error) {
	err := l.open(locate(path, location{fs: from}))
	l.stack.Attach(from, l.diags)
	return l.stack, err
}

// Text reads a rulebook of one file from memory, and what it names from a file system.
func Text(from files.FS, name string, data []byte, diags *diag.List) *Stack {
	l := loader{stack: &Stack{Sound: true}, diags: diags}
	at := location{from, name}
	l.read(at, parse([]rawFile{{at, data}}))
	l.stack.Attach(from, diags)
	return l.stack
}

// Tree takes a document that has already been read.
func Tree(name string, root *tree.Node, diags *diag.List) *Stack {
	only := &layer{name: name, origin: root}
	stack := &Stack{Sound: only.add(root, true, diags)}
	stack.push(only, diags)
	return stack
}

type loader struct {
	stack    *Stack
	diags    *diag.List
	opening  []string // the chain of extends so far
	bytes    int64
	salvages bool
	isInBase bool
}

type rawFile struct {
	location
	data []byte
}

func (l *loader) open(at location) error {
	l.note(at)
	at, paths, err := at.rulebookFiles(l.note)
	if err != nil {
		return err
	}
	l.opening = append(l.opening, at.identity())
	raw := make([]rawFile, len(paths))
	for i, file := range paths {
		data, err := l.readFile(file)
		if errors.Is(err, errTooLarge) {
			l.diags.Errorf(diag.Limit, diag.Span{File: &source.File{Name: file.String()}}, "%v", err).WithHint("split it into several rulebooks")
			l.stack.Sound = false
			return nil
		} else if err != nil {
			return err
		}
		raw[i] = rawFile{file, data}
	}
	parsed := parse(raw)
	if l.isInBase && slices.ContainsFunc(parsed, func(p parsedFile) bool { return !mayBeBase(p.file, p.root, &p.diags) }) {
		return errNoRulebook
	}
	l.read(at, parsed)
	return nil
}

var errTooLarge = errors.New("this rulebook is larger than the limit of 64 MiB")

func (l *loader) readFile(at location) ([]byte, error) {
	l.note(at)
	data, err := files.Read(at.fs, at.path, source.MaxBytes-l.bytes+1)
	l.bytes += int64(len(data))
	if l.bytes > source.MaxBytes {
		return nil, errTooLarge
	}
	return data, err
}

func (l *loader) note(at location) {
	if !at.isBuiltin() {
		l.stack.Paths = append(l.stack.Paths, at.path)
	}
}

type parsedFile struct {
	location
	file  *source.File
	root  *tree.Node
	diags diag.List
}

func parse(raw []rawFile) []parsedFile {
	parsed := make([]parsedFile, len(raw))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range raw {
		group.Go(func() error {
			p := &parsed[i]
			file, encoding := source.Decode(raw[i].String(), raw[i].data)
			p.location, p.file = raw[i].location, file
			if acceptEncoding(p.file, encoding, &p.diags) {
				p.root = toml.Read(p.file, &p.diags)
			}
			return nil
		})
	}
	group.Wait()
	return parsed
}

func acceptEncoding(file *source.File, encoding source.Encoding, diags *diag.List) bool {
	at := max(strings.IndexFunc(file.Text, func(r rune) bool { return r >= 0x80 }), 0)
	span := diag.Span{File: file, Start: at, End: min(at+1, len(file.Text))}
	const hint = "open it in a text editor, choose Save As, and pick the encoding UTF-8"
	switch encoding {
	case source.Windows1252:
		diags.Errorf(diag.Encoding, span, "this file's encoding is not UTF-8: it looks like Windows-1252 (ANSI) or Latin-1").WithHint(hint)
	case source.UTF32:
		diags.Errorf(diag.Encoding, span, "this file's encoding is UTF-32, not UTF-8").WithHint(hint)
	case source.Binary:
		diags.Errorf(diag.Encoding, span, "this file is not text in the UTF-8 encoding").WithHint("save it as plain text, in the encoding UTF-8")
	default:
		return true
	}
	return false
}

func (l *loader) read(at location, parsed []parsedFile) {
	top := &layer{name: at.baseName(), builtin: at.isBuiltin()}
	main := max(slices.IndexFunc(parsed, func(f parsedFile) bool { return f.isManifestOf(at) }), 0)
	top.origin = diag.Span{File: parsed[main].file}
	extends := parsed[main].root.Get("rulebook").Get("extends")
	for i := range parsed {
		p := &parsed[i]
		if i != main && extends != nil && locate(extends.Text, parsed[main].location) == p.location {
			continue // a base may lie in the folder of the house rules
		}
		if l.salvages && isDamaged(p) {
			top.salvage(p.file, i == main, l.diags)
		} else {
			l.diags.Merge(&p.diags)
			top.files = append(top.files, p.file)
			l.stack.Sound = p.root != nil && top.add(p.root, i == main, l.diags) && l.stack.Sound
		}
	}
	extends = top.manifest.Get("extends")
	if extends != nil && extends.Kind == tree.String {
		l.stack.Sound = l.extend(extends, parsed[main].location) && l.stack.Sound
	}
	l.stack.push(top, l.diags)
}

func (l *loader) extend(extends *tree.Node, from location) bool {
	base := locate(extends.Text, from)
	switch {
	case slices.Contains(l.opening, base.identity()):
		l.diags.Errorf(diag.Cycle, extends, "this rulebook extends %s, which leads back to it", extends.Describe()).
			WithHint("take out extends in the rulebook that is meant to be the base")
		return false
	case len(l.opening) > model.MaxNesting:
		l.diags.Errorf(diag.Limit, extends, "rulebooks extend one another deeper than the limit of 100").WithHint("merge some of them")
		return false
	}
	err := base.mustBePlain()
	if err == nil {
		l.isInBase = true
		err = l.open(base)
	}
	if err == nil {
		return true
	}
	d := l.diags.Errorf(diag.UnknownName, extends, "the rulebook to extend cannot be read: %s", files.Reason(err))
	if nearest := nearestBuiltin(extends.Text); nearest != "" {
		d.WithHint("did you mean %q?", builtinPrefix+nearest)
	} else {
		d.WithHint("write a path from this file's folder, or one of %s", builtinList())
	}
	return false
}
