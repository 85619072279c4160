package golang

import "github.com/tablec/tablec/compiler/internal/model"

// valueSources declares the entries of [values]: as constants, or as functions where Go has no such constants.
func (g *generator) valueSources() (sources []string) {
	for _, named := range g.book.Values {
		var out source
		name := g.names.values[named]
		out.printf("\n%s", docComment(name+" is the value "+named.ID+prefixed(", in ", named.Unit)+"."))
		if kind := named.Type.Kind; kind == model.Int || kind == model.Bool {
			out.printf("const %s = %s\n", name, g.literal(named.Value, named.Type))
		} else {
			out.printf("func %s() %s { return %s }\n", name, g.goType(named.Type), g.literal(named.Value, named.Type))
		}
		sources = append(sources, out.String())
	}
	return sources
}
