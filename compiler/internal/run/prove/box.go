package prove

import (
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/run/bounds"
)

// box is some of the calls of a procedure: a domain for each of its variables.
type box []domain

func (b box) with(variable int, d domain) box {
	b = slices.Clone(b)
	b[variable] = d
	return b
}

// variable is an input that is no record, or a field of one that is.
type variable struct {
	*model.Input
	position int    // of the procedure's own input that is or holds it
	name     string // such as "knight.hits"
}

// variablesOf lists the variables in the order in which they are written in a call.
func variablesOf(p *model.Procedure) (variables []variable) {
	for position, in := range p.Inputs {
		if in.Type.Kind != model.Record {
			variables = append(variables, variable{in, position, in.ID})
			continue
		}
		for _, field := range variablesOf(in.Type.Procedure) {
			variables = append(variables, variable{field.Input, position, in.ID + "." + field.name})
		}
	}
	return variables
}

// abstract returns the sets of a procedure's inputs, and the domains that are left after theirs.
func (b box) abstract(a *bounds.Analyzer, p *model.Procedure) (inputs []bounds.Value, rest box) {
	inputs, rest = a.Inputs(p), b
	for i, in := range p.Inputs {
		if in.Type.Kind == model.Record {
			var fields []bounds.Value
			fields, rest = rest.abstract(a, in.Type.Procedure)
			for field, values := range fields {
				inputs[i] = inputs[i].WithField(field, values)
			}
			continue
		}
		if values := rest[0].abstract(a); !values.IsNever() {
			inputs[i] = values
		}
		rest = rest[1:]
	}
	return inputs, rest
}

// call spells one of the calls, as a user would type it, and returns the domains that are left after its own.
func (b box) call(p *model.Procedure) (text string, rest box) {
	var args []string
	rest = b
	byPosition := true
	for _, in := range p.Inputs {
		var arg string
		if in.Type.Kind == model.Record {
			arg, rest = rest.call(in.Type.Procedure)
		} else {
			arg, rest = rest[0].sample(), rest[1:]
		}
		byPosition = byPosition && in.Default == nil
		switch {
		case byPosition:
			args = append(args, arg)
		case arg != byDefault:
			args = append(args, in.ID+" = "+arg)
		}
	}
	return p.ID + "(" + strings.Join(args, ", ") + ")", rest
}

// point returns the box with only the call that it spells.
func (b box) point() box {
	b = slices.Clone(b)
	for i, d := range b {
		switch d := d.(type) {
		case numbers:
			b[i] = d.within(d.nearest(), d.nearest())
		case fractions:
			sample := simplest(d.least, d.most)
			b[i] = fractions{sample, sample, d.input}
		case subsets:
			b[i] = subsets{item: d.item, sure: d.sure}
		}
	}
	return b
}

// rays returns the boxes that stretch this one over an open end of one variable.
func (b box) rays() (rays []box) {
	for i, d := range b {
		for _, ray := range raysOf(d) {
			rays = append(rays, b.with(i, ray))
		}
	}
	return rays
}

func raysOf(d domain) (rays []domain) {
	switch d := d.(type) {
	case numbers:
		if d.isOpen && d.input.Max == nil && d.High != model.NoHigh {
			rays = append(rays, d.within(d.Low, model.NoHigh))
		}
		if d.isOpen && d.input.Min == nil && d.Low != model.NoLow {
			rays = append(rays, d.within(model.NoLow, d.High))
		}
	case fractions:
		all := fractionsOf(d.input)
		if d.input.Max == nil && d.most.Cmp(all.most) != 0 {
			rays = append(rays, fractions{d.least, all.most, d.input})
		}
		if d.input.Min == nil && d.least.Cmp(all.least) != 0 {
			rays = append(rays, fractions{all.least, d.most, d.input})
		}
	}
	return rays
}

// anchored returns the box with each open variable held at its default, where it has one.
func (b box) anchored() (anchored box, differs bool) {
	anchored = slices.Clone(b)
	for i, d := range b {
		if n, ok := d.(numbers); ok && n.isOpen && n.input.Default != nil {
			n.isOpen = false
			anchored[i], differs = n.within(n.usual, n.usual), true
		}
	}
	return anchored, differs
}

// corner returns the box with each closed range held at a place from 0, its lowest value, to 1, its highest.
func (b box) corner(place func() float64) box {
	b = slices.Clone(b)
	for i, d := range b {
		if n, ok := d.(numbers); ok && !n.isOpen {
			at := n.High
			if share := place(); share < 1 {
				at = min(max(n.Low+int64(share*(float64(n.High)-float64(n.Low)+1)), n.Low), n.High)
			}
			b[i] = n.within(at, at)
		}
	}
	return b
}
