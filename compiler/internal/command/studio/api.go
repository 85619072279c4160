package studio

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"

	"github.com/tablec/tablec/compiler/internal/base/files"
	"github.com/tablec/tablec/compiler/internal/command/play"
	"github.com/tablec/tablec/compiler/internal/command/studio/editor"
	"github.com/tablec/tablec/compiler/internal/command/studio/preview"
	"github.com/tablec/tablec/compiler/internal/command/studio/trial"
)

func (s *Studio) addAPI(routes *http.ServeMux) {
	routes.Handle("POST /api/shelf", answer(s.shelf))
	routes.Handle("POST /api/begin", answer(s.begin))
	routes.Handle("POST /api/review", answer(func(_ context.Context, in editor.Import) (editor.Review, error) { return in.Review(), nil }))
	routes.Handle("POST /api/edit", answer(s.edit))
	routes.Handle("POST /api/pulse", about(s, pulse))
	routes.Handle("POST /api/view", about(s, view))
	routes.Handle("POST /api/page", about(s, s.page))
	routes.Handle("POST /api/download", about(s, download))
	routes.Handle("POST /api/form", about(s, form))
	routes.Handle("POST /api/roll", about(s, roll))
	routes.Handle("POST /api/odds", about(s, s.odds))
	routes.Handle("POST /api/effects", about(s, s.effects))
	routes.Handle("POST /api/quit", answer(func(context.Context, struct{}) (bool, error) {
		s.Quit()
		return true, nil
	}))
}

// answer serves a function as JSON. Its error is a line of plain text for the user to read.
func answer[In, Out any](work func(context.Context, In) (Out, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		defer func() { // a dropped connection would tell the page that the program has stopped
			if cause := recover(); cause != nil {
				http.Error(w, fmt.Sprint("tablec has met a fault of its own: ", cause), http.StatusInternalServerError)
			}
		}()
		var in In
		err := json.NewDecoder(r.Body).Decode(&in)
		if _, isTooLarge := errors.AsType[*http.MaxBytesError](err); isTooLarge {
			http.Error(w, "this is more than the studio takes at once, which is about 24 MB", http.StatusRequestEntityTooLarge)
			return
		} else if err != nil {
			http.Error(w, "the request cannot be read: "+err.Error(), http.StatusBadRequest)
			return
		}
		out, err := work(r.Context(), in)
		if err != nil {
			http.Error(w, files.Reason(err), http.StatusUnprocessableEntity)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		json.NewEncoder(w).Encode(out)
	})
}

// question is something that is asked of one rulebook.
type question[In any] struct {
	Book string `json:"book"`
	Ask  In     `json:"ask"`
}

// about is answer for a function of a rulebook as it now is on disk.
func about[In, Out any](s *Studio, work func(context.Context, *editor.Snapshot, In) (Out, error)) http.Handler {
	return answer(func(ctx context.Context, q question[In]) (out Out, err error) {
		rulebook, err := s.rulebook(q.Book)
		if err != nil {
			return out, err
		}
		now, err := rulebook.Now()
		if err != nil {
			return out, err
		}
		return work(ctx, now, q.Ask)
	})
}

func (s *Studio) edit(_ context.Context, q question[editor.Request]) (editor.Outcome, error) {
	rulebook, err := s.rulebook(q.Book)
	if err != nil {
		return editor.Outcome{}, err
	}
	return rulebook.Edit(q.Ask)
}

// pulse is called when typing pauses, and so has time for the whole check.
func pulse(_ context.Context, now *editor.Snapshot, _ struct{}) (string, error) {
	now.Search()
	return now.Version(), nil
}

type viewed struct {
	Version string         `json:"version"`
	Outline editor.Outline `json:"outline"`
	View    *editor.View   `json:"view"`
}

func view(_ context.Context, now *editor.Snapshot, subject string) (viewed, error) {
	return viewed{now.Version(), now.Outline(), now.View(subject)}, nil
}

func (s *Studio) page(ctx context.Context, now *editor.Snapshot, request preview.Request) (*preview.Shown, error) {
	return s.preview.Show(ctx, now, request), nil
}

type wanted struct {
	Sheet  string `json:"sheet"`
	Format string `json:"format"`
}

func download(_ context.Context, now *editor.Snapshot, file wanted) (*preview.Download, error) {
	return preview.Make(now, file.Sheet, file.Format)
}

var errFaults = errors.New("the rules have faults, so nothing can be rolled until those are mended")

func form(_ context.Context, now *editor.Snapshot, request trial.Request) (*trial.Form, error) {
	if now.Book() == nil {
		return nil, errFaults
	}
	return trial.FormOf(now.Book(), request), nil
}

func roll(_ context.Context, now *editor.Snapshot, request trial.Request) ([]string, error) {
	if now.Book() == nil {
		return nil, errFaults
	}
	return trial.Roll(now.Book(), request, play.Random(rand.New(rand.NewPCG(rand.Uint64(), 0))))
}

func (s *Studio) odds(ctx context.Context, now *editor.Snapshot, request trial.Request) ([]*trial.Chart, error) {
	return inTurn(ctx, s, now, func() ([]*trial.Chart, error) { return trial.Odds(ctx, now.BaseBook(), now.Book(), request) })
}

func (s *Studio) effects(ctx context.Context, now *editor.Snapshot, _ struct{}) ([]trial.Effect, error) {
	return inTurn(ctx, s, now, func() ([]trial.Effect, error) {
		if now.BaseBook() == nil {
			return nil, errors.New("there is no sound game under these rules to compare them with")
		}
		return trial.Effects(now.BaseBook(), now.Book()), nil
	})
}

// inTurn does slow work on a sound rulebook when no other is being done, unless the page has stopped waiting by then.
func inTurn[Out any](ctx context.Context, s *Studio, now *editor.Snapshot, work func() (Out, error)) (out Out, err error) {
	if now.Book() == nil {
		return out, errFaults
	}
	select {
	case s.weighing <- struct{}{}:
		defer func() { <-s.weighing }()
		return work()
	case <-ctx.Done():
		return out, ctx.Err()
	}
}
