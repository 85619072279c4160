package studio

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/files"
	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/command/studio/editor"
	"github.com/tablec/tablec/compiler/internal/emit/formats"
	"github.com/tablec/tablec/compiler/internal/read/load"
	"github.com/tablec/tablec/compiler/internal/read/open"
)

// shelf is what there is to start from.
type shelf struct {
	Folder    string   `json:"folder"`
	Opened    string   `json:"opened"`
	Rulebooks []spine  `json:"rulebooks"`
	Games     []spine  `json:"games"`
	Formats   []string `json:"formats"` // names and what they are for, by turns
}

// spine is a rulebook on the shelf.
type spine struct {
	Path  string `json:"path"` // from the folder, or builtin:NAME
	Title string `json:"title"`
	Base  string `json:"base"`
	Items int    `json:"items"`
}

func (s *Studio) shelf(context.Context, struct{}) (shelf, error) {
	const mostOpened = 50
	all := shelf{Folder: s.Folder, Opened: filepath.ToSlash(s.Opened), Rulebooks: []spine{}}
	found, err := open.Search(shallow{s.inside, s.Folder}, s.Folder, func(string) []string { return nil })
	for i, path := range found.Rulebooks {
		name, _ := filepath.Rel(s.Folder, path)
		listed := spine{Path: filepath.ToSlash(name), Title: filepath.Base(path)}
		if i < mostOpened {
			listed = listed.describing(s.inside, path)
		}
		all.Rulebooks = append(all.Rulebooks, listed)
	}
	for _, name := range load.Builtins() {
		all.Games = append(all.Games, spine{Path: "builtin:" + name}.describing(s.inside, "builtin:"+name))
	}
	for _, name := range formats.Names() {
		all.Formats = append(all.Formats, name, formats.About(name))
	}
	return all, err
}

func (s spine) describing(from files.FS, path string) spine {
	if stack, err := load.Open(from, path, &diag.List{}); err == nil && stack.Top() >= 0 {
		declared, _ := stack.Assemble(math.MaxInt, &diag.List{})
		s.Title, s.Base, s.Items = declared.Title, declared.BaseTitle, len(declared.Items)
	}
	return s
}

// beginning asks for a new rulebook: an empty one, house rules for a Game, or a Copy of a file.
type beginning struct {
	Title string `json:"title"`
	Game  string `json:"game"`
	Paper string `json:"paper"`
	Copy  []byte `json:"copy"`
}

// begin writes a rulebook into a new folder, and returns its name.
func (s *Studio) begin(_ context.Context, b beginning) (string, error) {
	const longestName = 60
	if b.Game != "" && !load.IsBuiltin(b.Game) {
		return "", errors.New("there is no such game")
	}
	text := b.Copy
	if text == nil {
		text = editor.Start(b.Title, b.Game, b.Paper)
	}
	id := ident.Of(strings.ToValidUTF8(b.Title[:min(len(b.Title), longestName)], ""))
	stem := ident.Portable(strings.ReplaceAll(cmp.Or(id, "rules"), "_", "-"))
	s.lock.Lock()
	defer s.lock.Unlock()
	name := stem
	for n := 2; s.exists(name); n++ {
		name = stem + "-" + strconv.Itoa(n)
	}
	path := filepath.Join(s.Folder, name)
	if err := s.Save(filepath.Join(path, "rulebook.toml"), nil, text); err != nil {
		return "", err
	}
	s.rulebooks[path] = editor.New(s.inside, s.Folder, path, s.Save) // whatever it says that it extends
	return name, nil
}

func (s *Studio) exists(name string) bool {
	_, err := s.inside.Stat(filepath.Join(s.Folder, name))
	return err == nil || errors.Is(err, files.ErrOutside)
}

// rulebook returns the rulebook that has a name in the folder.
func (s *Studio) rulebook(name string) (*editor.Rulebook, error) {
	path := filepath.Join(s.Folder, filepath.FromSlash(name))
	info, err := s.inside.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case !info.IsDir() && (!info.Mode().IsRegular() || !load.IsTOML(path)):
		return nil, fmt.Errorf("%s is no rulebook", name)
	case strings.EqualFold(filepath.Base(path), "rulebook.toml"):
		path = filepath.Dir(path)
	}
	s.lock.Lock()
	defer s.lock.Unlock()
	if s.rulebooks[path] == nil {
		s.rulebooks[path] = editor.New(s.reachOf(path), s.Folder, path, s.Save)
	}
	return s.rulebooks[path], nil
}
