package layout

import (
	"fmt"
	"strconv"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/slice"
)

// Overflow is a panel, a sheet or a card that does not fit.
type Overflow struct {
	Section  int // of a panel, its position; else 0
	Card     int // of a card, its position; else -1
	Remedies []Remedy
}

// Remedy is a change that has been tried, and with which an Overflow fits.
type Remedy struct {
	Kind    RemedyKind
	Items   []string // ids
	Pages   int
	MinFont float64
}

// RemedyKind is a kind of change.
type RemedyKind string

// The kinds.
const (
	LeaveOut     RemedyKind = "leave-out" // Items
	MoveToPanel  RemedyKind = "new-panel" // Items, which end their panel, go to a new one
	AddPages     RemedyKind = "pages"     // Pages is the number that it needs
	LowerMinFont RemedyKind = "min-font"  // to MinFont
)

// String words the remedy as a hint does.
func (r Remedy) String() string {
	switch {
	case r.Kind == LeaveOut:
		return "leave out " + diag.Join(slice.Map(r.Items, strconv.Quote), "and")
	case r.Kind == MoveToPanel && len(r.Items) == 1:
		return fmt.Sprintf("move %q to a new panel", r.Items[0])
	case r.Kind == MoveToPanel:
		return fmt.Sprintf("move %q and what follows it to a new panel", r.Items[0])
	case r.Kind == AddPages:
		return fmt.Sprintf("set pages = %d", r.Pages)
	}
	return fmt.Sprintf("set min_font = %v", r.MinFont)
}
