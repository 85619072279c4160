package present

import (
	"github.com/tablec/tablec/compiler/internal/doc"
	"github.com/tablec/tablec/compiler/internal/model"
)

// chances will hold the odds of a sheet's dice, once package odds can work them out.
type chances struct{}

func newChances() *chances { return &chances{} }

func (p *presenter) chanceColumn(*doc.Block, *doc.Table, *model.Table) []string { return nil }

func (p *presenter) roll(*doc.Block, *model.Axis) *doc.Roll { return nil }
