package preview

import (
	"fmt"
	"slices"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/command/studio/editor"
	"github.com/tablec/tablec/compiler/internal/sheet/layout"
)

// findings words what the layout found. Each overflow has its remedies as repairs.
func (set *setting) findings() []editor.Finding {
	findings := []editor.Finding{}
	if set.overflows != nil && !set.of.Draft().IsSound() { // the words about its faults may be what does not fit
		return findings
	}
	overflows := set.overflows
	for _, d := range set.found.Sorted() {
		finding := editor.FindingOf(d)
		if at := set.overflowAt(d, overflows); at >= 0 {
			finding.Repairs = slice.Map(overflows[at].Remedies, set.repair)
			overflows = slices.Delete(slices.Clone(overflows), at, at+1)
		}
		findings = append(findings, finding)
	}
	return findings
}

// overflowAt returns the position of the overflow that a finding reports, or -1.
func (set *setting) overflowAt(d *diag.Diagnostic, overflows []layout.Overflow) int {
	return slices.IndexFunc(overflows, func(o layout.Overflow) bool {
		return d.Code == diag.Overflow && (len(set.sheet.Panels) == 0 || diag.SpanOf(set.sheet.Panels[o.Section].Origin) == diag.SpanOf(d.At))
	})
}

func (set *setting) repair(remedy layout.Remedy) editor.Repair {
	place := func(panel int) []editor.Action {
		return slice.Map(remedy.Items, func(id string) editor.Action {
			return editor.Action{Do: "place", Subject: set.sheet.ID, Text: id, To: panel}
		})
	}
	field := func(key, text string) []editor.Action {
		return []editor.Action{{Do: "field", Subject: set.sheet.ID, Key: key, Text: text}}
	}
	titles := diag.Join(slice.Map(remedy.Items, func(id string) string {
		if entry := set.of.Draft().Printable().ByID[id]; entry != nil {
			return entry.Head().Title
		}
		return id
	}), "and")
	switch remedy.Kind {
	case layout.LeaveOut:
		return editor.Repair{Label: "Leave out " + titles, Actions: place(-1)}
	case layout.MoveToPanel:
		return editor.Repair{Label: "Move " + titles + " to a new panel", Actions: place(len(set.sheet.Panels))}
	case layout.AddPages:
		return editor.Repair{Label: "Use " + diag.Count(remedy.Pages, "page"), Actions: field("pages", fmt.Sprint(remedy.Pages))}
	}
	return editor.Repair{Label: fmt.Sprintf("Allow %v pt type", remedy.MinFont), Actions: field("min_font", fmt.Sprint(remedy.MinFont))}
}
