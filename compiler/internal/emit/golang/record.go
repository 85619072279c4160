package golang

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/model"
)

// recordSources declares a struct for each record, which is its own input and result.
func (g *generator) recordSources() (sources []string) {
	for _, record := range g.book.Records {
		var out source
		named := g.names.procedures[record]
		g.writeInputType(&out, record, itemDoc(named.input+` is the record "`+record.Title+`". `+named.newInput+" fills in the defaults", &record.Item))
		if g.isPassedIn(record) {
			f := g.newFunction(func(err string) string { return "return " + err })
			f.acceptInputs(record, variable("in", model.Record))
			f.statement("return nil")
			out.printf("\n// check refuses fields that the record cannot have.\nfunc (in *%s) check() error {\n%s}\n", named.input, f.body())
		}
		sources = append(sources, out.String())
	}
	return sources
}

// makeRecord writes a record, without the fields that are zero.
func (f *function) makeRecord(p *model.Procedure, args []*value) *value {
	var labels []string
	var fields []*value
	for i, arg := range args {
		if arg.constant != nil && arg.kind != model.Mixed && isZero(*arg.constant) {
			continue
		}
		labels, fields = append(labels, f.names.procedures[p].inputs[i]+": "), append(fields, f.kept(arg))
	}
	record := f.composite(f.names.procedures[p].input, labels, fields).of(model.Record)
	record.prec = precLiteral
	return record
}

// kept returns a value fit for a field. The record may outlast a list's room, which is the caller's or is written over each round.
func (f *function) kept(v *value) *value {
	if v.constant == nil && v.kind == model.List {
		return f.compose(precPrimary, "slices.Clone(%s)", v)
	}
	return v
}

func (g *generator) recordLiteral(v model.Value, t model.Type) string {
	var fields []string
	for i, field := range v.Items() {
		if input := t.Procedure.Inputs[i]; !isZero(field) || input.Type.Kind == model.Mixed {
			fields = append(fields, g.names.procedures[t.Procedure].inputs[i]+": "+g.literal(field, input.Type))
		}
	}
	return structLiteral(g.goType(t), fields)
}

// isPassedIn reports whether a program can hand a record to a procedure, by itself or inside another.
func (g *generator) isPassedIn(record *model.Procedure) bool {
	takes := func(p *model.Procedure) bool {
		return slices.ContainsFunc(p.Inputs, func(input *model.Input) bool { return input.Type.Procedure == record }) && (!p.IsRecord || g.isPassedIn(p))
	}
	return slices.ContainsFunc(g.book.Procedures, takes) || slices.ContainsFunc(g.book.Records, takes)
}
