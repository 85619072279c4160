package golang

import "github.com/tablec/tablec/compiler/internal/model"

// branch is one way through a chain of ifs.
type branch struct {
	condition *value // nil for the last
	body      *block
	result    *value
}

// choose writes an if, together with the ifs that follow its else.
func (f *function) choose(condition *value, e *model.If) *value {
	if condition.constant != nil {
		if condition.constant.IsTrue() {
			return f.expr(e.Then)
		}
		return f.expr(e.Else)
	}
	then := f.branch(condition, e.Then)
	if then.body.ended {
		f.exitIf(condition, then.body)
		return f.expr(e.Else)
	}
	branches := append([]branch{then}, f.otherwise(e.Else)...)
	if last := branches[1]; len(branches) == 2 && last.body.ended {
		f.exitIf(f.not(condition), last.body)
		return f.adopt(then)
	}
	if len(branches) == 2 && then.isNumber() && branches[1].isNumber() && branches[1].result.Low == 0 {
		return f.bonus(condition, then.result)
	}
	return f.merge(branches, f.choiceName(e), e.Typ)
}

func (b branch) isNumber() bool {
	return len(b.body.lines) == 0 && b.result.kind == model.Int && b.result.constant != nil
}

// bonus writes "if condition then n else 0" without a statement.
func (f *function) bonus(condition, n *value) *value {
	v := f.compose(precPrimary, "oneIf(%s)", condition)
	if n.Low != 1 {
		v = f.infix(model.Mul, n, v)
	}
	return v
}

func (f *function) branch(condition *value, e model.Expr) branch {
	b := branch{condition: condition}
	b.body = f.nested(func() { b.result = f.expr(e) })
	return b
}

// otherwise returns the branches of an else: more than one if it is an if whose condition needs no statements.
func (f *function) otherwise(e model.Expr) (branches []branch) {
	next, isIf := e.(*model.If)
	if !isIf {
		return []branch{f.branch(nil, e)}
	}
	var last branch
	last.body = f.nested(func() {
		condition := f.expr(next.Cond)
		if len(f.lines) > 0 || condition.constant != nil {
			last.result = f.choose(condition, next)
			return
		}
		branches = append(branches, f.branch(condition, next.Then))
		branches = append(branches, f.otherwise(next.Else)...)
	})
	if branches == nil {
		return []branch{last}
	}
	return branches
}

// exitIf writes a branch that returns, so that what follows needs no else.
func (f *function) exitIf(condition *value, body *block) {
	f.statement("if %s {", condition)
	f.closeWith(body)
}

// adopt makes a branch part of the current block.
func (f *function) adopt(b branch) *value {
	f.splice(b.body)
	f.pending = append(f.pending, b.body.pending...)
	return b.result
}

// merge writes branches that each set one variable.
func (f *function) merge(branches []branch, name string, t model.Type) *value {
	result := variable(f.local(name), t.Kind)
	result.pointer = t.Kind == model.RowKind
	// The first condition may throw dice, which come after the declarations and before all else.
	first := branches[0].condition
	if first.rolls {
		f.pending = f.pending[:len(f.pending)-1]
	}
	if last := branches[len(branches)-1]; len(branches) == 2 && last.isDefault() {
		f.store(last.result, result.text)
		branches = branches[:1]
	} else {
		f.declareResult(result, t)
	}
	for _, b := range branches {
		f.resume(b.body, func() { f.assignResult(result, b.result) })
	}
	f.writeBranches(branches)
	return result
}

// isDefault reports whether the branch's value can be set beforehand, when it is not yet known that the branch is taken.
func (b branch) isDefault() bool {
	return len(b.body.lines) == 0 && b.result.kind != model.RowKind && (b.result.constant != nil || b.result.isVariable())
}

func (f *function) declareResult(result *value, t model.Type) {
	if !result.pointer {
		f.declare(result.text, f.goType(t))
		return
	}
	f.declare(result.text, "*"+f.goType(t))
	if keyType := t.Table.Key.Type; f.keysRead[t.Table] {
		result.key = variable(f.local("key"), keyType.Kind)
		f.declare(result.key.text, f.goType(keyType))
	}
}

func (f *function) assignResult(result, v *value) {
	if result.pointer {
		v = f.pointTo(v)
	}
	f.assign(result.text, v)
	if result.key != nil {
		f.assign(result.key.text, v.key)
	}
}

func (f *function) writeBranches(branches []branch) {
	if len(branches) <= 2 {
		f.statement("if %s {", branches[0].condition)
		if len(branches) == 2 {
			f.splice(branches[0].body)
			f.statement("} else {")
		}
		f.closeWith(branches[len(branches)-1].body)
		return
	}
	f.statement("switch {")
	for _, b := range branches {
		if b.condition == nil {
			f.statement("default:")
		} else {
			f.statement("case %s:", b.condition)
		}
		f.splice(b.body)
	}
	f.statement("}")
}
