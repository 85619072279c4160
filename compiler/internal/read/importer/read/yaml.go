package read

import (
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// yamlValues returns the document of an unpacked Foundry pack, with each value placed at its line.
func (r *reader) yamlValues() []*tree.Node {
	text, starts := r.file.Text, []int{0}
	if !r.budget.Spend(2*strings.Count(text, "\n")+strings.Count(text, ",")+strings.Count(text, "["), 0, r.span(0, 0)) {
		return nil
	}
	for line := range strings.Lines(text) {
		starts = append(starts, starts[len(starts)-1]+len(line))
	}
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(text), &document); err != nil {
		r.refuse("this is not valid YAML: %s", strings.TrimPrefix(err.Error(), "yaml: ")).WithHint("unpack the compendium again")
		return nil
	}
	var convert func(n *yaml.Node, depth int) *tree.Node
	convert = func(n *yaml.Node, depth int) *tree.Node {
		line := max(min(n.Line, len(starts)-1), 1)
		var at diag.Origin = r.span(r.trim(starts[line-1], starts[min(line, len(starts)-1)]))
		var members []*tree.Node
		for i := 0; i < len(n.Content) && depth < model.MaxNesting; i++ {
			members = append(members, convert(n.Content[i], depth+1))
		}
		switch {
		case n.Alias != nil && len(n.Alias.Content) <= 2 && depth < model.MaxNesting-1: // a range or less, and no chain of them
			return convert(n.Alias, model.MaxNesting-1)
		case n.Kind == yaml.MappingNode, n.Kind == yaml.SequenceNode, n.Kind == yaml.DocumentNode:
			return fill(tree.New(0, at), members, n.Kind == yaml.MappingNode)
		case n.Tag == "!!null":
			return tree.New(0, at)
		}
		return tree.NewString(n.Value, at)
	}
	return convert(&document, 0).Items
}
