// Package studio serves the editor to a browser on this computer.
//
// guard.go lets in only that browser, shelf.go finds and starts the rulebooks of one folder, reach.go limits what
// they may read, and api.go answers the page. The work is done by the packages below this one.
package studio

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tablec/tablec/compiler/internal/base/files"
	"github.com/tablec/tablec/compiler/internal/command/studio/editor"
	"github.com/tablec/tablec/compiler/internal/command/studio/preview"
	"github.com/tablec/tablec/compiler/internal/sheet/fonts"
	page "github.com/tablec/tablec/templates/studio"
)

// Options say what a Studio serves.
type Options struct {
	Disk   files.FS
	Folder string // absolute, with no links in it; nothing outside it is written
	Opened string // the rulebook to show first, from the folder; or ""
	Port   int    // on 127.0.0.1
	// Save is an editor.Save that also makes new files, whose `was` is nil.
	Save editor.Save
	// Quit is called when the user asks for that.
	Quit func()
}

// Studio is an http.Handler.
type Studio struct {
	Options
	inside files.FS // the folder alone
	secret string
	ticket atomic.Pointer[string] // nil once it has been used
	routes *http.ServeMux
	visit  atomic.Pointer[time.Time]

	lock      sync.Mutex
	rulebooks map[string]*editor.Rulebook
	preview   preview.Preview
	weighing  chan struct{} // holds a token while odds are worked out, so that they leave a processor for typing
}

// New returns a studio with a secret of its own.
func New(options Options) (*Studio, error) {
	inside, err := files.Confined(options.Folder)
	if err != nil {
		return nil, err
	}
	s := &Studio{Options: options, inside: inside, secret: rand.Text(), rulebooks: map[string]*editor.Rulebook{}, weighing: make(chan struct{}, 1)}
	s.ticket.Store(new(rand.Text()))
	s.visit.Store(new(time.Now()))
	s.routes = s.newRoutes()
	return s, nil
}

// Address is where a browser finds the studio.
func (s *Studio) Address() string { return fmt.Sprintf("http://127.0.0.1:%d/%s/", s.Port, s.secret) }

// Invitation is an address that leads to the studio once. It is the one to put on a browser's command line, which
// other users of the computer can read. Call it before serving.
func (s *Studio) Invitation() string {
	return fmt.Sprintf("http://127.0.0.1:%d/%s", s.Port, *s.ticket.Load())
}

// Idle returns how long it is since any page was heard from.
func (s *Studio) Idle() time.Duration { return time.Since(*s.visit.Load()) }

func (s *Studio) newRoutes() *http.ServeMux {
	routes := http.NewServeMux()
	routes.Handle("GET /", http.FileServerFS(page.Files))
	routes.HandleFunc("GET /asset/{key}", s.serveAsset)
	s.addAPI(routes)
	return routes
}

// serveAsset gives the fonts and pictures of pages, and by name the faces that the studio's own words are set in.
func (s *Studio) serveAsset(w http.ResponseWriter, r *http.Request) {
	data := s.preview.Asset(r.PathValue("key"))
	if style, isFace := map[string]fonts.Style{"regular": 0, "bold": fonts.Bold, "display": fonts.Display, "code": fonts.Code}[r.PathValue("key")]; isFace {
		data = new(fonts.Family).First(style).Face.File()
	}
	if data == nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", "application/octet-stream") // never a page, whatever a user's file begins with
	if kind := http.DetectContentType(data); kind == "image/png" || kind == "image/jpeg" {
		w.Header().Set("Content-Type", kind)
	}
	w.Header().Set("Cache-Control", "private, max-age=86400")
	w.Write(data)
}
