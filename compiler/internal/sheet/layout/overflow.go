package layout

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
)

// lowestMinFont is the smallest type that a hint suggests.
const lowestMinFont = 5 * point

func (j *job) reportNoRoom(diags *diag.List) {
	diags.Errorf(diag.Overflow, j.doc.Origin, "the pages of sheet %q are too small to hold its tables in %v pt type", j.doc.ID, j.paper.minFont.Points()).
		WithHint("use a larger paper, or a smaller margin or min_font")
}

const tooLongHint = "split the rulebook, or leave out the PDF with --only go,md,html"

func reportTooLong(d *doc.Document, diags *diag.List) {
	diags.Errorf(diag.Limit, d.Origin, "sheet %q would have more than 10,000 pages", d.ID).WithHint(tooLongHint)
}

// reportOverflow reports each run that does not fit, with remedies that have been tried.
func (j *job) reportOverflow(overfull []int, diags *diag.List) (all []Overflow) {
	smaller := j.minFontThatFits(overfull)
	for _, i := range overfull {
		run, what, at := j.runs[i], fmt.Sprintf("sheet %q", j.doc.ID), j.doc.Origin
		where := "its page"
		if count := j.pagesEach(); count > 1 {
			where = fmt.Sprintf("%d pages", count)
		}
		if j.doc.Page.Panels && i < len(j.doc.Sections) {
			section := j.doc.Sections[i]
			name := fmt.Sprint(i + 1)
			if section.Title != "" {
				name = diag.Quote(section.Title)
			}
			what, at = fmt.Sprintf("panel %s of %s", name, what), cmp.Or(section.Origin, at)
		}
		remedies := slices.Concat(j.itemsToDrop(run), j.pagesToAdd(run), smaller)
		all = append(all, Overflow{Section: i, Card: -1, Remedies: remedies})
		fixes := slice.Map(remedies, Remedy.String)
		if len(fixes) == 0 {
			fixes = []string{"use a larger paper", "share its items among more pages, with pages = N in place of panels"}
		}
		diags.Errorf(diag.Overflow, at, "%s does not fit on %s, even in %v pt type: %s", what, where, j.paper.minFont.Points(), j.excess(run)).
			WithHint("%s", strings.Join(fixes, "; or "))
	}
	return all
}

// excess says how much taller the pages would have to be.
func (j *job) excess(run []*block) string {
	const most = 400 // per cent
	if len(run) > j.pagesEach()*maxBlocksOnPage {
		return fmt.Sprintf("it has %d items, and a page holds %d at most", len(run), maxBlocksOnPage)
	}
	taller := *j
	tooShort := func(percent int) bool {
		taller.paper.live.H = j.paper.live.H + j.room()*length(percent)/100
		return !taller.fits(run, j.pagesEach())
	}
	if tooShort(most) {
		return "it needs more than five times the room"
	}
	percent := lastThat(1, most, tooShort) + 1
	over := j.room() * length(percent) / 100
	tenths, millimetres := (over*10+inch-1)/inch, (over*254+inch*10-1)/(inch*10)
	return fmt.Sprintf("it is %d%% too long (%d.%d in, %d mm)", percent, tenths/10, tenths%10, millimetres)
}

// itemsToDrop names the smallest item without which the rest fit or, if no one is enough, the largest few and it.
func (j *job) itemsToDrop(run []*block) []Remedy {
	const mostNamed, mostTried = 3, 30
	s := j.sizes(j.paper.minFont)
	areas := map[*block]length{}
	for _, b := range run {
		areas[b] = b.roughArea(s)
	}
	bySize := slices.DeleteFunc(slices.Clone(run), func(b *block) bool { return !b.isItem() })
	slices.SortStableFunc(bySize, func(a, b *block) int { return cmp.Compare(areas[a], areas[b]) })
	without := func(b *block) []*block {
		return slices.DeleteFunc(slices.Clone(run), func(other *block) bool { return other == b })
	}
	var names []string
	for len(names) < mostNamed && len(bySize) > 1 {
		largest := bySize[len(bySize)-1]
		if j.fits(without(largest), j.pagesEach()) {
			for _, b := range bySize[max(0, len(bySize)-mostTried):] {
				if j.fits(without(b), j.pagesEach()) {
					return []Remedy{{Kind: LeaveOut, Items: append(names, b.id)}}
				}
			}
		}
		names, run, bySize = append(names, largest.id), without(largest), bySize[:len(bySize)-1]
	}
	return nil
}

// roughArea is the area that the block's lines would cover if none wrapped.
func (b *block) roughArea(s sizes) length {
	area := sum(b.table.demands(s).whole) * s.plainRow() * length(len(b.table.rows)+1)
	for _, p := range b.paragraphs() {
		area += s.of(p.text.width) * s.of(leading)
		if p.figure.picture != nil {
			width, height := p.figure.wanted(s)
			area += width * height
		}
	}
	if b.next != nil {
		area += b.next.roughArea(s)
	}
	return area
}

// pagesToAdd says how many pages would do, or which items of a panel could go to a new one.
func (j *job) pagesToAdd(run []*block) []Remedy {
	if !j.doc.Page.Panels {
		trial := j.pager(tightest(len(run), j.doc.Page.Count), j.paper.minFont, maxPages)
		trial.cut = true
		needed := len(trial.fit(j.splitOversize(run, j.paper.minFont)))
		for count := max(needed, j.doc.Page.Count+1); needed > 0 && count <= min(needed+2, maxPages); count++ {
			if tightest(len(run), count) == trial.method || j.fits(run, count) {
				return []Remedy{{Kind: AddPages, Pages: count}}
			}
		}
		return nil
	}
	stay := lastThat(1, len(run)-1, func(count int) bool { return j.fits(run[:count], 1) })
	if stay == 0 || !j.fits(run[stay:], 1) {
		return nil
	}
	return []Remedy{{Kind: MoveToPanel, Items: slice.Map(run[stay:], func(b *block) string { return b.id })}}
}

// minFontThatFits suggests the largest min_font, in half points, at which all the overfull runs fit.
func (j *job) minFontThatFits(overfull []int) []Remedy {
	const step = point / 2
	works := func(steps int) bool {
		d := *j.doc
		d.Page.MinFont = (length(steps) * step).Points()
		trial := newJob(&d, j.measurer.family, true, new(diag.List))
		return !slices.ContainsFunc(overfull, func(i int) bool { return !trial.fits(trial.runs[i], j.pagesEach()) })
	}
	lowest := int(lowestMinFont / step)
	if steps := lastThat(lowest, int((j.paper.minFont-1)/step), works); steps >= lowest {
		return []Remedy{{Kind: LowerMinFont, MinFont: (length(steps) * step).Points()}}
	}
	return nil
}
