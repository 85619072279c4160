package odds

import (
	"hash/maphash"
	"math/bits"

	"github.com/tablec/tablec/compiler/internal/model"
)

// rowSet numbers distinct rows of values, all of one width, in the order that it first meets them.
// It is a hash table of its own since a Value is no map key, and spelling each row as one costs more than the rest together.
type rowSet struct {
	width    int
	count    int
	room     int // rows
	values   []model.Value
	distinct bool     // no row will come twice, so there is no need to look
	buckets  []bucket // nil while a plain search is quicker
	seed     maphash.Seed
	bytes    int64 // charged for
}

// bucket has a row's hash too, so that neither a search nor growing need fetch other rows from memory.
type bucket struct {
	hash uint32
	row  int32 // its number plus one
}

const plainSearchRows = 8

func (s *rowSet) row(i int) []model.Value { return s.values[i*s.width : (i+1)*s.width] }

// number returns the number of a row, which it copies if it is new.
func (s *rowSet) number(g *Engine, row []model.Value) (number int, isNew bool) {
	if s.count == s.room {
		s.grow(g)
	}
	switch {
	case s.distinct:
		g.spend(1 + int64(s.width)/2)
	case s.buckets == nil:
		g.spend(1 + rowSize(row)/2)
		for i := range s.count {
			if sameRow(s.row(i), row) {
				return i, false
			}
		}
	default:
		g.spend(1 + rowSize(row)/2 + int64(min(s.count>>14, 5))) // a large table misses the processor's cache
		hash := uint32(s.hash(row))
		at := s.search(hash, row)
		if at.row != 0 {
			return int(at.row - 1), false
		}
		*at = bucket{hash, int32(s.count + 1)}
	}
	s.values = append(s.values, row...)
	s.count++
	return s.count - 1, true
}

// search returns the bucket that holds a row, or the empty one where it belongs. A nil row is known to be absent.
func (s *rowSet) search(hash uint32, row []model.Value) *bucket {
	mask := uint32(len(s.buckets) - 1)
	for i := hash; ; i++ {
		if at := &s.buckets[i&mask]; at.row == 0 || at.hash == hash && row != nil && sameRow(s.row(int(at.row-1)), row) {
			return at
		}
	}
}

// grow makes room for as many rows again.
func (s *rowSet) grow(g *Engine) {
	if s.count >= fewOutcomes {
		s.bytes += g.keep(s.count, int64(s.width)*valueBytes+weightBytes+16)
	}
	s.room = max(2*s.count, 4)
	s.values = append(make([]model.Value, 0, s.room*s.width), s.values...)
	if s.distinct || s.room <= plainSearchRows {
		return
	}
	old := s.buckets
	if old == nil {
		s.seed = maphash.MakeSeed()
		for i := range s.count {
			old = append(old, bucket{uint32(s.hash(s.row(i))), int32(i + 1)})
		}
	}
	s.buckets = make([]bucket, 2*s.room)
	for _, moved := range old {
		if moved.row != 0 {
			*s.search(moved.hash, nil) = moved
		}
	}
}

func (s *rowSet) hash(row []model.Value) (hash uint64) {
	for i := range row {
		v := &row[i]
		part := uint64(v.N) + uint64(v.D)<<32
		switch v.Kind {
		case model.Text, model.DiceKind:
			part += maphash.String(s.seed, v.S)
		case model.RowKind, model.Record, model.List:
			part += s.hash(v.Items())
		case model.Fraction:
			if v.IsWide() {
				part = v.Rat().Num().Uint64() + v.Rat().Denom().Uint64()<<32
			}
		}
		high, low := bits.Mul64(hash^part^0xa0761d6478bd642f, 0x9e3779b97f4a7c15)
		hash = high ^ low
	}
	return hash
}

func sameRow(a, b []model.Value) bool {
	for i := range a {
		x, y := &a[i], &b[i]
		if x.N != y.N || x.Kind != y.Kind || !isPlain(x.Kind) && model.Compare(*x, *y) != 0 {
			return false
		}
	}
	return true
}

// isPlain reports whether a value of a kind is all in its N.
func isPlain(kind model.Kind) bool {
	return kind == model.Int || kind == model.Bool || kind == model.EnumKind || kind == model.Empty || kind == openKind
}

// rowSize measures a row in values, counting what they hold.
func rowSize(row []model.Value) int64 {
	size := int64(len(row))
	for i := range row {
		if v := &row[i]; !isPlain(v.Kind) {
			size += 1 + int64(len(v.S)/valueBytes) + rowSize(v.Items())
		}
	}
	return size
}

// memo remembers a distribution for each row of values.
type memo struct {
	keys    rowSet
	results []*dist
}

// recall returns the distribution for a key, which work gives the first time.
func (m *memo) recall(g *Engine, key []model.Value, work func() *dist) *dist {
	m.keys.width = len(key)
	i, isNew := m.keys.number(g, key)
	if isNew {
		m.results = append(m.results, nil)
	}
	if m.results[i] == nil {
		result := work()
		g.keep(2+min(len(result.values), fewOutcomes), valueBytes+weightBytes)
		m.results[i] = result
	}
	return m.results[i]
}
