package golang

import (
	"fmt"
	"math"

	"golang.org/x/text/unicode/norm"

	"github.com/tablec/tablec/compiler/internal/model"
)

// enumSkeleton fills in enum.tmpl.
type enumSkeleton struct {
	Doc, ID                            string
	Type, Underlying, Parse, All, Last string
	Names                              string
	Values                             []enumConstant
	BadInput                           string
	ByID                               bool
	Row, Lookup                        string // if the values name the rows of a table
}

type enumConstant struct{ Name, Spelling string }

func (g *generator) enumSources() (sources []string) {
	for _, enum := range g.book.Enums {
		sources = append(sources, execute("enum.tmpl", g.enumSkeleton(enum)))
	}
	return sources
}

func (g *generator) enumSkeleton(enum *model.Enum) enumSkeleton {
	named := g.names.enums[enum]
	skeleton := enumSkeleton{
		Doc:        itemDoc(named.typ+` is one of the values of "`+enum.Title+`"`, &enum.Item),
		ID:         enum.ID,
		Type:       named.typ,
		Underlying: g.unsignedType(len(enum.Values)),
		Parse:      named.parse,
		All:        named.all,
		Last:       named.last(),
		BadInput:   g.names.yielded["ErrBadInput"],
		ByID:       g.options.EncodeByID,
		Names:      named.spellings,
	}
	switch t := enum.Table; {
	case t == nil:
	case t.Key.Kind == model.Named && t.Key.Type.Enum == enum && t.Outer == nil:
		skeleton.Doc = docComment(sentence(named.typ + " names a row of " + theTable(t)))
		if t.Across == nil {
			skeleton.Row, skeleton.Lookup = g.names.tables[t].row, g.names.tables[t].lookup
		}
	default:
		skeleton.Doc = docComment(sentence(named.typ + " is one of the values in " + theTable(t)))
	}
	for i, value := range enum.Values {
		skeleton.Values = append(skeleton.Values, enumConstant{named.values[i], spellingOf(value.Name)})
	}
	return skeleton
}

func (n *enumNames) last() string { return n.values[len(n.values)-1] }

// spellingOf writes a valueName. The standard library cannot compose accents, so it gets both forms.
func spellingOf(name model.Name) string {
	if decomposed := norm.NFD.String(name.ID); decomposed != name.ID {
		return fmt.Sprintf("{id: %q, label: %q, decomposed: %+q}", name.ID, name.Label, decomposed)
	}
	return fmt.Sprintf("{id: %q, label: %q}", name.ID, name.Label)
}

func (g *generator) unsignedType(largest int) string {
	switch {
	// gob writes a slice of any kind of byte as it is, and would not ask for the ids.
	case largest <= math.MaxUint8 && !g.options.EncodeByID:
		return "uint8"
	case largest <= math.MaxUint16:
		return "uint16"
	}
	return "uint32"
}
