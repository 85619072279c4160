package fonts

import (
	"sync"

	"codeberg.org/go-fonts/dejavu/dejavusans"
	"codeberg.org/go-fonts/liberation/liberationmonoregular"
	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansbolditalic"
	"codeberg.org/go-fonts/liberation/liberationsansitalic"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"codeberg.org/go-fonts/liberation/liberationserifbold"
)

// StandIn prints in place of a character that no face has.
const StandIn = '\uFFFD'

// Style is a set of flags that picks a face.
type Style uint8

// The flags.
const (
	Bold Style = 1 << iota
	Italic
	Code
	Display // for titles
)

// emphasis returns the weight and slant of a style. Titles are bold.
func (s Style) emphasis() Style {
	if s&Display != 0 {
		s |= Bold
	}
	return s & (Bold | Italic)
}

// Font is a face, and the styles that it lacks and the printer must imitate.
type Font struct {
	Face    *Face
	Imitate Style
}

// Family is the faces of a document. The zero Family has only the built-in ones.
type Family struct {
	Own [Bold + Italic + 1]*Face // a user's faces, by style; any may be nil
}

// builtin is a face inside the program, read when first used.
type builtin struct {
	once sync.Once
	face *Face
}

var (
	sans                   [Bold + Italic + 1]builtin
	serif, mono, universal builtin
)

func (b *builtin) load(ttf []byte) *Face {
	b.once.Do(func() {
		all, err := members(ttf)
		if err == nil {
			b.face, err = all[0].open()
		}
		if err != nil {
			panic("a built-in font can't be used: " + err.Error())
		}
	})
	return b.face
}

// First returns the font that a style prefers.
func (f *Family) First(style Style) Font {
	emphasis := style.emphasis()
	if style&Code != 0 {
		return Font{mono.load(liberationmonoregular.TTF).With(Straight), emphasis}
	}
	if font, ok := f.own(emphasis); ok {
		return font
	}
	if style&Display != 0 {
		return Font{serif.load(liberationserifbold.TTF), emphasis & Italic}
	}
	return builtinSans(emphasis)
}

// Fallback returns a font for a character that the first one lacks, or false if none has it.
func (f *Family) Fallback(style Style, char rune) (Font, bool) {
	emphasis := style.emphasis()
	nearest, _ := f.own(emphasis)
	for _, font := range []Font{nearest, {f.Own[0], emphasis}, builtinSans(emphasis), {Face: universal.load(dejavusans.TTF)}} {
		if font.Face == nil {
			continue
		}
		if _, ok := font.Face.Advance(char); ok {
			return font, true
		}
	}
	return Font{}, false
}

// own returns the user's face that is nearest to a style.
func (f *Family) own(emphasis Style) (Font, bool) {
	for _, has := range []Style{emphasis, emphasis & Bold, emphasis & Italic, 0} {
		if face := f.Own[has]; face != nil {
			return Font{face, emphasis &^ has}, true
		}
	}
	return Font{}, false
}

func builtinSans(emphasis Style) Font {
	files := [...][]byte{
		0:             liberationsansregular.TTF,
		Bold:          liberationsansbold.TTF,
		Italic:        liberationsansitalic.TTF,
		Bold | Italic: liberationsansbolditalic.TTF,
	}
	return Font{Face: sans[emphasis].load(files[emphasis])}
}
