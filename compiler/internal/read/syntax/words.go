package syntax

// scan visits each word of an expression with the symbols on either side, which are "" for any other token.
// It stops at a fault, which is for ParseExpr to report.
func scan(text string, visit func(before, id, after string)) {
	defer func() {
		thrown := recover()
		if _, ours := thrown.(*Error); thrown != nil && !ours {
			panic(thrown)
		}
	}()
	symbolOf := func(t token) string {
		if t.kind == symbol {
			return t.text
		}
		return ""
	}
	l := lexer{text: text}
	var last token
	for t := l.next(); t.kind != end; {
		next := l.next()
		if t.kind == word {
			visit(symbolOf(last), t.text, symbolOf(next))
		}
		last, t = t, next
	}
}

// Words returns the ids that an expression names, of whatever kind, but for those after a dot.
func Words(text string) (ids []string) {
	scan(text, func(before, id, _ string) {
		if before != "." {
			ids = append(ids, id)
		}
	})
	return ids
}

// Variables returns the ids that an expression may read as inputs, steps or values.
func Variables(text string) (ids []string) {
	scan(text, func(before, id, after string) {
		if before != "." && after != "[" && after != "(" && after != "=" {
			ids = append(ids, id)
		}
	})
	return ids
}
