package js

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
)

// object is a JSON object as it is being written, without its closing brace. A model has millions of small values,
// which this writes several times faster than reflection does.
type object []byte

// raw is finished JSON.
type raw []byte

// with adds a field, unless its value is nil.
func (o object) with(name string, value raw) object {
	if value == nil {
		return o
	}
	lead := `,"`
	if len(o) == 0 {
		const usualSize = 64
		o, lead = make(object, 0, usualSize), `{"`
	}
	return append(append(append(append(o, lead...), name...), `":`...), value...)
}

func (o object) text(name, value string) object { return o.with(name, quote(value)) }

func (o object) number(name string, n int) object { return o.with(name, number(n)) }

// optional adds text, unless it is empty.
func (o object) optional(name, value string) object {
	if value == "" {
		return o
	}
	return o.text(name, value)
}

// flag adds a field only if it is true.
func (o object) flag(name string, on bool) object {
	if !on {
		return o
	}
	return o.with(name, raw("true"))
}

func (o object) end() raw { return raw(append(o, '}')) }

func number[N int | int64](n N) raw { return strconv.AppendInt(nil, int64(n), 10) }

// isSafe reports whether a JavaScript number holds n exactly.
func isSafe(n int64) bool { return -1<<53 < n && n < 1<<53 }

// whole writes a number, as a string where JavaScript would round it.
func whole(n int64) raw { return appendWhole(nil, n) }

func appendWhole(out raw, n int64) raw {
	if isSafe(n) {
		return strconv.AppendInt(out, n, 10)
	}
	return appendQuoted(out, strconv.FormatInt(n, 10))
}

// quote writes a string with <, > and & escaped, so that it can stand in a script element.
func quote(text string) raw { return appendQuoted(make(raw, 0, len(text)+2), text) }

func appendQuoted(out raw, text string) raw {
	if !strings.ContainsFunc(text, mayNeedEscape) {
		return append(append(append(out, '"'), text...), '"')
	}
	quoted, _ := json.Marshal(text) // a string always encodes
	return append(out, quoted...)
}

func mayNeedEscape(r rune) bool {
	return r < ' ' || r > '~' || r == '"' || r == '\\' || r == '<' || r == '>' || r == '&'
}

func array[T any](items []T, write func(T) raw) raw {
	return appendArray(nil, len(items), func(out raw, i int) raw { return append(out, write(items[i])...) })
}

func appendArray(out raw, length int, appendItem func(out raw, i int) raw) raw {
	const usualItem = 12
	out = append(slices.Grow(out, 2+usualItem*length), '[')
	for i := range length {
		if i > 0 {
			out = append(out, ',')
		}
		out = appendItem(out, i)
	}
	return append(out, ']')
}

// optionalArray is nil where there are no items.
func optionalArray[T any](items []T, write func(T) raw) raw {
	if len(items) == 0 {
		return nil
	}
	return array(items, write)
}

func tuple(items ...raw) raw { return array(items, func(item raw) raw { return item }) }
