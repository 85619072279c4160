package golang

import (
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/run/bounds"
)

// search is a key on its way to a position.
type search struct {
	key       *value
	mayMiss   bool   // the key may find nothing
	stretched bool   // the key takes the nearest position at or below it
	shift     *value // how many keys it then moves by, or nil
}

// position writes the index into a table's array for a key. If there may be none, it writes a check that calls missing.
func (f *function) position(x *keyIndex, s search, missing func()) *value {
	key := s.key
	switch {
	case x.method == byValue && x.Type.Kind == model.Bool:
		return f.compose(precPrimary, "oneIf(%s)", key)
	case x.method == byValue:
		return key
	case key.constant != nil:
		return f.knownPosition(x, s, missing)
	case x.method == byFractions && x.OpenBelow:
		return f.compose(precAdd, "findThreshold(%s[1:], %s) + 1", x.name, key)
	case x.method == byFractions && s.mayMiss:
		return f.found(f.compose(precPrimary, "findThreshold(%s[:], %s)", x.name, f.reusable(key, "key")), missing)
	case x.method == byFractions:
		return f.compose(precPrimary, "findThreshold(%s[:], %s)", x.name, key)
	}
	keys := key.Value
	if !s.stretched {
		keys = keys.Within(x.low, x.high)
	}
	if s.mayMiss {
		f.reusable(key, "key")
	}
	if x.method == bySpans {
		if s.mayMiss {
			return f.found(f.compose(precPrimary, "findSpan(%s[:], %s)", x.name, key), missing)
		}
		return f.compose(precPrimary, "nearestSpan(%s[:], %s).at", x.name, key)
	}
	if s.mayMiss {
		f.guard(f.outside(key, x.low, x.high), missing)
	}
	return f.densePosition(x, f.offset(x.first, x.last, key, keys), s, missing)
}

func (f *function) knownPosition(x *keyIndex, s search, missing func()) *value {
	at, found := x.Find(*s.key.constant)
	if s.stretched {
		at = x.Stretch(s.key.Low)
	} else if !found {
		missing()
	}
	if x.method == byOffset {
		return f.integer(min(max(s.key.Low, x.first), x.last) - x.first)
	}
	return f.integer(int64(at))
}

// outside writes the condition that an int is not from low to high, less the tests that its bounds settle.
func (f *function) outside(n *value, low, high int64) *value {
	switch below, above := n.Low < low, n.High > high; {
	case below && above:
		return f.chain(model.Or, f.compare(model.Lt, n, f.integer(low)), f.compare(model.Gt, n, f.integer(high)))
	case below:
		return f.compare(model.Lt, n, f.integer(low))
	case above:
		return f.compare(model.Gt, n, f.integer(high))
	}
	return f.boolean(false)
}

// offset counts a key from the first that an array has, stopping at the ends.
func (f *function) offset(first, last int64, key *value, keys bounds.Value) *value {
	if key.constant != nil {
		return f.integer(min(max(key.Low, first), last) - first)
	}
	if keys.Low < first {
		key = f.compose(precPrimary, "max(%s, %d)", key, first)
	}
	if keys.High > last {
		key = f.compose(precPrimary, "min(%s, %d)", key, last)
	}
	return f.infix(model.Add, key, f.integer(-first))
}

func (f *function) densePosition(x *keyIndex, offset *value, s search, missing func()) *value {
	switch {
	case x.method == byOffset:
		return offset
	case x.hasGaps && s.stretched:
		return f.compose(precPrimary, "skipGaps(%s[:%s+1])", x.name, offset)
	}
	at := f.compose(precPrimary, "%s[%s]", x.name, offset)
	if x.hasGaps && s.mayMiss {
		return f.found(at, missing)
	}
	return at
}

// found checks a position that is -1 for none.
func (f *function) found(at *value, missing func()) *value {
	f.guard(test("%s < 0", f.store(at, f.local("at"))), missing)
	return at
}
