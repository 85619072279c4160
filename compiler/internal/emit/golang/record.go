package golang

import (
	"slices"

	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/run/bounds"
)

// recordSources declares a struct for each record, which is its own input and result.
func (g *generator) recordSources() (sources []string) {
	for _, record := range g.book.Records {
		var out source
		named := g.names.procedures[record]
		g.writeInputType(&out, record, itemDoc(named.input+` is the record "`+record.Title+`". `+named.newInput+" fills in the defaults", &record.Item))
		sources = append(sources, out.String())
	}
	return sources
}

// makeRecord writes a record, and the checks that its fields may fail.
func (f *function) makeRecord(e *model.Call, labels []string, args []*value) *value {
	record := f.composite(f.names.procedures[e.Procedure].input, labels, args).of(model.Record)
	record.prec = precLiteral
	if mayBeRefused(f.facts, e) {
		place := f.place
		f.store(record, f.local(privateName(e.Procedure.ID)))
		for i, input := range e.Procedure.Inputs {
			if slices.ContainsFunc(e.Args, func(arg model.Arg) bool { return arg.Input == i && f.facts.CanFail(arg.Value, bounds.BadInput) }) {
				f.acceptInput(e.Procedure, i, input, record)
			}
		}
		f.place = place
	}
	return record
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
