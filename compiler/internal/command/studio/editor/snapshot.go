package editor

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/files"
	"github.com/tablec/tablec/compiler/internal/base/source"
	"github.com/tablec/tablec/compiler/internal/command/edit"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/check"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/load"
)

// Snapshot is a rulebook at one moment. It never changes, and is checked only when that is asked for.
type Snapshot struct {
	version  string // differs between two snapshots if any file that they read does
	from     files.FS
	path     string
	contents map[string][]byte // by path
	others   string            // a stamp of the other files: bases, pictures and fonts
	own      []*ownFile        // the one with [rulebook] first

	stack       *load.Stack
	loadFaults  diag.List
	shapeFaults diag.List // of loading, and of applying the patches
	declared    *decl.Book
	typed       []load.Typed
	inherited   int // how many of typed are the bases'

	base     func() *decl.Book
	checked  func() *verdict
	searched atomic.Pointer[verdict] // once Search has found something more
	// Search looks for failures in play too, which is too slow to do at each keystroke. It returns what tablec check would.
	Search func() *model.Book
	// Draft returns what can be printed, or nil. BaseBook returns the rulebook without its own house rules, or nil.
	Draft    func() *model.Draft
	BaseBook func() *model.Book
}

// ownFile is a file that may be edited.
type ownFile struct {
	name, path string
	text       string
	isText     bool              // its encoding is one that it can be saved in again
	parsed     func() *edit.File // for reading only; nil if it has a syntax error
}

func newSnapshot(from files.FS, folder, path string, contents map[string][]byte) (*Snapshot, error) {
	s := &Snapshot{from: files.Overlay(from, contents), path: path, contents: contents}
	var err error
	s.stack, err = load.Open(s.from, path, &s.loadFaults)
	if err != nil {
		return nil, err
	} else if s.stack.Top() < 0 {
		return nil, errTooLarge
	}
	s.others = s.stampOthers()
	s.version = s.others
	for _, name := range s.stack.OwnFiles() {
		file := s.newOwnFile(folder, filepath.FromSlash(name))
		s.own, s.version = append(s.own, file), digest(s.version, file.name, file.text)
		if filepath.Dir(file.path) == path && strings.EqualFold(filepath.Base(file.path), "rulebook.toml") {
			s.own = append([]*ownFile{file}, s.own[:len(s.own)-1]...)
		}
	}
	s.assemble()
	s.checked = sync.OnceValue(func() *verdict { return s.judge(check.Unsearched) })
	s.Search = sync.OnceValue(func() *model.Book {
		full := s.judge(check.Stack)
		if full.diags.Warnings() != s.checked().diags.Warnings() {
			s.searched.Store(full)
		}
		return full.book
	})
	s.Draft = sync.OnceValue(s.draft)
	s.BaseBook = sync.OnceValue(func() *model.Book {
		if !s.extends() {
			return nil
		}
		return check.Unsearched(s.stack.UpTo(s.stack.Top()-1), &diag.List{})
	})
	return s, nil
}

func (s *Snapshot) newOwnFile(folder, path string) *ownFile {
	name, _ := filepath.Rel(folder, path)
	file := &ownFile{name: filepath.ToSlash(name), path: path}
	if decoded := load.Decode(path, s.contents[path], &diag.List{}); decoded != nil {
		file.text, file.isText = decoded.Text, true
	}
	isDamaged := slices.ContainsFunc(s.loadFaults.Sorted(), func(d *diag.Diagnostic) bool {
		at := diag.SpanOf(d.At).File
		return d.Severity == diag.Error && at != nil && filepath.FromSlash(at.Name) == path
	})
	file.parsed = sync.OnceValue(func() *edit.File {
		switch {
		case !file.isText:
			return nil
		case isDamaged: // only then is the slower judge needed
			return edit.Open(&source.File{Text: file.text}, &diag.List{})
		}
		return edit.OpenText(file.text)
	})
	return file
}

func (s *Snapshot) assemble() {
	stack := s.stack
	for _, id := range stack.Clashes() {
		stack = stack.Without(id, "")
	}
	s.shapeFaults.Merge(&s.loadFaults)
	s.declared, _ = stack.Assemble(math.MaxInt, &s.shapeFaults)
	bases := stack.UpTo(stack.Top() - 1)
	s.typed, s.inherited = stack.Typed(), len(bases.Typed())
	s.base = sync.OnceValue(func() *decl.Book {
		declared, _ := bases.Assemble(math.MaxInt, &diag.List{})
		return declared
	})
}

func (s *Snapshot) extends() bool { return s.stack.Top() > 0 }

// Book returns the checked rulebook, or nil if it has errors.
func (s *Snapshot) Book() *model.Book { return s.checked().book }

// Version differs whenever what a page shows may.
func (s *Snapshot) Version() string { return fmt.Sprint(s.version, s.searched.Load() != nil) }

func (s *Snapshot) draft() *model.Draft {
	switch {
	case s.Book() != nil:
		return model.NewDraft(s.Book())
	case s.stack.Sound:
		return check.Draft(s.stack, &s.loadFaults)
	}
	var found diag.List
	salvaged, _ := load.Salvage(s.from, s.path, &found)
	return check.Draft(salvaged, &found)
}

// entry returns an item as far as it could be checked, or nil.
func (s *Snapshot) entry(id string) model.Entry {
	if s.Draft() == nil {
		return nil
	}
	return s.Draft().Printable().ByID[id]
}

func (s *Snapshot) isOf(contents map[string][]byte) bool {
	return maps.EqualFunc(s.contents, contents, bytes.Equal) && s.others == s.stampOthers()
}

// stampOthers sums up the files that the rulebook reads but does not hold.
func (s *Snapshot) stampOthers() string {
	var stamps []string
	for _, path := range s.stack.Paths {
		if _, isHeld := s.contents[path]; isHeld {
			continue
		}
		info, err := s.from.Stat(path)
		if err == nil && !info.IsDir() {
			stamps = append(stamps, fmt.Sprint(path, info.Size(), info.ModTime().UnixNano()))
		} else if err == nil && path != s.path {
			inside, _ := load.FilesOf(s.from, path)
			stamps = append(stamps, inside...)
		}
	}
	return digest(stamps...)
}

func digest(texts ...string) string {
	sum := sha256.New()
	for _, text := range texts {
		fmt.Fprint(sum, len(text), ":", text)
	}
	return hex.EncodeToString(sum.Sum(nil)[:12])
}

func (s *Snapshot) fileNamed(name string) *ownFile {
	return first(s.own, func(file *ownFile) bool { return file.name == name })
}

// fileAt returns the rulebook's own file that a place is in, or nil.
func (s *Snapshot) fileAt(at diag.Origin) *ownFile {
	span := diag.SpanOf(at)
	return first(s.own, func(file *ownFile) bool { return span.File != nil && filepath.FromSlash(span.File.Name) == file.path })
}

// first returns the first of some things that is wanted, or the zero value.
func first[T any](all []T, wanted func(T) bool) (found T) {
	if at := slices.IndexFunc(all, wanted); at >= 0 {
		return all[at]
	}
	return found
}
