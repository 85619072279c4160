package model

import "github.com/tablec/tablec/compiler/internal/base/diag"

// Die is one die. A throw of it is one call of IntN(Sides), which picks a face.
type Die struct {
	Sides   int
	Low     int64   // the first face of a die numbered in a row: 1, or 0 for d[0..9], or -1 for dF
	Faces   []int64 // the faces of any other die; nil if it is numbered in a row
	Explode bool    // on its highest number it is thrown again at once and added, MaxExplosions times at most
}

// Face returns the number on the face at a position, from 0. No face is past MaxFace either way, so sums of dice fit.
func (d Die) Face(index int) int64 {
	if d.Faces != nil {
		return d.Faces[index]
	}
	return d.Low + int64(index)
}

// Bounds returns the lowest and the highest number on the die.
func (d Die) Bounds() Range {
	if d.Faces == nil {
		return Range{d.Low, d.Low + int64(d.Sides) - 1}
	}
	bounds := Range{d.Faces[0], d.Faces[0]}
	for _, face := range d.Faces {
		bounds = Range{min(bounds.Low, face), max(bounds.High, face)}
	}
	return bounds
}

// KeepRule says which dice of a throw count. A die that exploded counts as one, with its sum.
type KeepRule uint8

// The rules.
const (
	KeepAll KeepRule = iota
	KeepHighest
	KeepLowest
	DropHighest
	DropLowest
)

// Keep is a rule and its number of dice.
type Keep struct {
	Rule KeepRule
	N    int
}

// Of returns how many of count dice are kept, and whether they are the highest.
func (k Keep) Of(count int) (kept int, highest bool) {
	switch k.Rule {
	case KeepHighest, KeepLowest:
		return min(k.N, count), k.Rule == KeepHighest
	case DropHighest, DropLowest:
		return max(count-k.N, 0), k.Rule == DropLowest
	}
	return count, true
}

// Times returns how many dice or repeats n asks for: none below 1, and a fault past MaxDice.
func Times(n int64) (int, error) {
	if n > MaxDice {
		return 0, Faultf(diag.Limit, TooManyDice, n)
	}
	return int(max(n, 0)), nil
}

// ChanceDie returns the die for a chance: its sides, and how many of them succeed.
func ChanceDie(p Value) (sides, successes int, err error) {
	if Compare(p, FractionValue(0, 1)) < 0 || Compare(p, FractionValue(1, 1)) > 0 {
		return 0, 0, Faultf(diag.RuleFailed, NotAChance, p.Plain(Type{}))
	}
	if p.IsWide() || p.D > MaxSides {
		return 0, 0, Faultf(diag.Limit, ChanceTooFine, p.Plain(Type{}))
	}
	return int(p.D), int(p.N), nil
}

// ShowsZeros reports whether the die's top face is printed as so many zeros, as a d10's is "0" and a d100's "00".
func (d Die) ShowsZeros(zeros int) bool {
	return d.Faces == nil && d.Low == 1 && zeros >= 1 && zeros <= 3 && d.Sides == [...]int{1: 10, 2: 100, 3: 1000}[zeros]
}
