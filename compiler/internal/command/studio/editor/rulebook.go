// Package editor is the studio without its window: it shows a rulebook as forms and grids, and turns what is done
// to those into the smallest change of its files.
//
// The files are the only state. A Snapshot (snapshot.go) is the rulebook as they stood at one moment, and a View
// (view.go) shows one subject of it: an item, the values, the [rulebook] heading or a whole file. An Action
// (action.go) gives new text for some files. It is written in place where the item is the rulebook's own, and as a
// patch where it is a base's. Edit saves that text, unless the subject has changed since it was shown.
package editor

import (
	"bytes"
	"cmp"
	"errors"
	"maps"
	"slices"
	"sync"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/files"
	"github.com/tablec/tablec/compiler/internal/base/source"
	"github.com/tablec/tablec/compiler/internal/command/edit"
	"github.com/tablec/tablec/compiler/internal/read/load"
)

// Save replaces a file whole, if it still holds the bytes that it was read with. Otherwise it returns ErrChanged.
type Save func(path string, was, data []byte) error

// ErrChanged says that someone else has written a file.
var ErrChanged = errors.New("the file has changed on disk")

// Rulebook is a rulebook on disk that is being edited. It is safe for concurrent use.
type Rulebook struct {
	from         files.FS
	folder, path string
	save         Save

	lock   sync.Mutex
	recent []*Snapshot // the newest first
}

// New returns the rulebook at an absolute path. Its files are named from a folder that holds them.
func New(from files.FS, folder, path string, save Save) *Rulebook {
	return &Rulebook{from: from, folder: folder, path: path, save: save}
}

// Now returns the rulebook as it is on disk.
func (r *Rulebook) Now() (*Snapshot, error) {
	r.lock.Lock()
	defer r.lock.Unlock()
	return r.read()
}

func (r *Rulebook) read() (*Snapshot, error) {
	paths, err := load.FilesOf(r.from, r.path)
	if err != nil {
		return nil, err
	}
	contents, room := map[string][]byte{}, int64(source.MaxBytes)
	for _, path := range paths {
		contents[path], err = files.Read(r.from, path, room+1)
		room -= int64(len(contents[path]))
		if err != nil {
			return nil, err
		} else if room < 0 {
			return nil, errTooLarge
		}
	}
	return r.snapshotOf(contents)
}

var errTooLarge = errors.New("this rulebook is larger than the limit of 64 MiB")

// snapshotOf returns the rulebook as it would be with some contents. While a cell is typed in, each keystroke asks for
// the text before the first, the text before itself and its own, so three are remembered.
func (r *Rulebook) snapshotOf(contents map[string][]byte) (*Snapshot, error) {
	const remembered = 3
	at := slices.IndexFunc(r.recent, func(s *Snapshot) bool { return s.isOf(contents) })
	var found *Snapshot
	if at >= 0 {
		found = r.recent[at]
		r.recent = slices.Delete(r.recent, at, at+1)
	} else {
		var err error
		found, err = newSnapshot(r.from, r.folder, r.path, contents)
		if err != nil {
			return nil, err
		}
	}
	r.recent = append([]*Snapshot{found}, r.recent[:min(len(r.recent), remembered-1)]...)
	return found, nil
}

// Request is some actions, which are saved together or not at all.
type Request struct {
	// Subject must still have Revision, which its View gave. With no Revision, nothing is checked.
	Subject  string `json:"subject"`
	Revision string `json:"revision"`
	// Amend is the Undo of a request whose place this one takes, as each keystroke does that of the one before.
	Amend   []FileChange `json:"amend"`
	Actions []Action     `json:"actions"`
}

// Outcome is what came of a Request. With a Conflict or a Refusal, nothing was saved.
type Outcome struct {
	Subject  string       `json:"subject"` // what to show next
	Revision string       `json:"revision"`
	Undo     []FileChange `json:"undo"`
	Conflict bool         `json:"conflict"`
	Theirs   string       `json:"theirs"` // in a conflict, the subject's TOML as it is now
	Refusal  string       `json:"refusal"`
}

// FileChange is a change to one of the rulebook's files.
type FileChange struct {
	File string `json:"file"`
	edit.Change
}

// Edit carries out a request, and saves the result. An error means that a file could not be read or written.
func (r *Rulebook) Edit(request Request) (Outcome, error) {
	r.lock.Lock()
	defer r.lock.Unlock()
	for tries := 3; ; tries-- {
		outcome, err := r.edit(request)
		if !errors.Is(err, ErrChanged) || tries == 1 {
			return outcome, err
		}
	}
}

func (r *Rulebook) edit(request Request) (Outcome, error) {
	saved, err := r.read()
	if err != nil {
		return Outcome{}, err
	}
	conflict := Outcome{Subject: request.Subject, Revision: saved.Revision(request.Subject), Conflict: true, Theirs: saved.tomlOf(request.Subject)}
	if request.Revision != "" && request.Revision != conflict.Revision {
		return conflict, nil
	}
	start, _, err := r.apply(saved, Action{Do: "changes", Changes: request.Amend})
	if err != nil {
		return conflict, nil
	}
	result, subject := start, request.Subject
	for _, action := range request.Actions {
		var next string
		result, next, err = r.apply(result, action)
		if err != nil {
			return Outcome{Refusal: files.Reason(err)}, nil
		}
		subject = cmp.Or(next, subject)
	}
	return Outcome{Subject: subject, Revision: result.Revision(subject), Undo: changesBetween(result, start)}, r.write(saved, result)
}

// apply returns the rulebook after an action, and the subject that the action leads to, if it is another.
func (r *Rulebook) apply(before *Snapshot, action Action) (after *Snapshot, subject string, err error) {
	c := newChange(before)
	c.do(action)
	if c.refusal != nil {
		return nil, "", c.refusal
	}
	after, err = r.snapshotOf(c.contents())
	if err == nil && !c.isRaw {
		err = newDamage(before, after)
	}
	if err == nil && slices.ContainsFunc(c.promises, func(isKept func(*Snapshot) bool) bool { return !isKept(after) }) {
		c.refuseForm()
		err = c.refusal
	}
	return after, c.subject, err
}

// newDamage returns a fault of shape that a form has brought about. Saving it would leave no form to mend it in.
func newDamage(before, after *Snapshot) error {
	known := map[string]int{}
	for _, d := range before.shapeFaults.Sorted() {
		known[d.Message]++
	}
	for _, d := range after.shapeFaults.Sorted() {
		known[d.Message]--
		if d.Severity == diag.Error && known[d.Message] < 0 {
			return errors.New(d.Message)
		}
	}
	return nil
}

func changesBetween(from, to *Snapshot) (changes []FileChange) {
	for _, file := range from.own {
		if other := to.fileNamed(file.name); other != nil && other.text != file.text {
			changes = append(changes, FileChange{file.name, edit.Between(file.text, other.text)})
		}
	}
	return changes
}

// write saves the files that differ. If one cannot be saved, it puts back those before it.
func (r *Rulebook) write(saved, result *Snapshot) error {
	var written []string
	for _, path := range slices.Sorted(maps.Keys(saved.contents)) {
		if bytes.Equal(saved.contents[path], result.contents[path]) {
			continue
		}
		if err := r.save(path, saved.contents[path], result.contents[path]); err != nil {
			for _, done := range written {
				r.save(done, result.contents[done], saved.contents[done])
			}
			return err
		}
		written = append(written, path)
	}
	return nil
}
