package check

import (
	"strings"
	"unicode"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/ident"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/decl"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// findValue returns the position of the value that a name, or { name = …, id = … }, stands for.
func findValue(enum *model.Enum, node *tree.Node) (at int, found bool) {
	name := decl.NameOf(node)
	if name.ID != nil {
		return enum.Find(name.Ident())
	}
	return enum.Find(name.Label.String())
}

// warnIfLoose warns of a name that is taken for a value although its author may mean another.
// declares says that such names make the enum, so that the id of a value is one more name.
func (c *checker) warnIfLoose(node *tree.Node, value model.Name, item string, declares bool) {
	written := node.Text
	if written == value.Label || written == value.ID && !declares || node.Kind != tree.String || ident.Of(written) != ident.Of(value.Label) {
		return
	}
	var differs, remedy string
	switch {
	case ident.HasOtherSigns(written, value.Label):
		differs, remedy = "signs", "add "+diag.Quote(written)+" to the values"
	case isCode(written) && lettersOf(written) != lettersOf(value.Label):
		differs, remedy = "capitals", "write it as { name = "+diag.Quote(written)+", id = "+diag.Quote(value.ID+"_2")+" }"
		if !declares {
			remedy += " among the values"
		}
	default:
		return
	}
	said := [2]string{item, written}
	if c.loose[said] {
		return
	}
	if c.loose == nil {
		c.loose = map[[2]string]bool{}
	}
	c.loose[said] = true
	c.diags.Warnf(diag.LooseName, node, "%s is taken for %s, although their %s differ", diag.Quote(written), diag.Quote(value.Label), differs).
		WithHint("write %s if they are the same; if they are not, %s", diag.Quote(value.Label), remedy).About(item)
}

// isCode reports whether a name is so short that its capitals may be all that tells it from another.
func isCode(name string) bool { return len([]rune(lettersOf(name))) <= 3 }

func lettersOf(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return r
		}
		return -1
	}, name)
}

// lendRows gives a value that has no row the row of the value that has its name but for the signs, as DR* takes that of DR.
// That is only where cells declare the values, as their author never chose to tell the two apart.
func (a *axisCheck) lendRows(has []bool) {
	enum := a.axis.Type.Enum
	if enum == nil || enum.Table == nil || enum.Table.ID == enum.ID {
		return
	}
	lenders := map[string]int{}
	for i, value := range enum.Values {
		if has[i] {
			lenders[ident.Of(value.Label)] = i
		}
	}
	for i, value := range enum.Values {
		lender, found := lenders[ident.Of(value.Label)]
		if has[i] || !found {
			continue
		}
		has[i], a.axis.ByValue[i] = true, a.axis.ByValue[lender]
		a.diags.Warnf(diag.LooseName, a.axis.Keys[a.axis.ByValue[i]].Origin, "%s has no %s of its own, and takes this one", diag.Quote(value.Label), a.what).
			WithHint("add a %s for %s", a.what, diag.Quote(value.Label)).About(a.table.ID)
	}
}
