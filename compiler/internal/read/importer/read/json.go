package read

import (
	"encoding/json"
	"errors"
	"io"
	"math"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/tree"
)

// jsonScan reads JSON by its tokens, so that each value keeps its place. A null is a Node of no Kind.
type jsonScan struct {
	*reader
	tokens *json.Decoder
}

var errReported = errors.New("reported already")

// jsonValues returns the values in the file, of which a database has one on each line.
func (r *reader) jsonValues() []*tree.Node {
	s := jsonScan{r, json.NewDecoder(strings.NewReader(r.file.Text))}
	var values []*tree.Node
	for s.nextStart() < len(r.file.Text) {
		value, err := s.value(0)
		if err != nil {
			s.report(err)
			return nil
		}
		values = append(values, value)
		if !r.budget.Spend(1, 0, value) {
			return nil
		}
	}
	return values
}

func (s jsonScan) report(err error) {
	at := s.nextStart()
	switch {
	case errors.Is(err, errReported):
		return
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		err = errors.New("it stops before its end")
		_, at = s.trim(0, len(s.file.Text))
	}
	s.diags.Errorf(diag.BadFile, s.span(at, at), "this is not valid JSON: %v", err).WithHint("in Foundry, right-click the table and choose Export Data")
}

func (s jsonScan) nextStart() int {
	return len(s.file.Text) - len(strings.TrimLeft(s.file.Text[s.tokens.InputOffset():], " \t\n,:"))
}

func (s jsonScan) value(depth int) (*tree.Node, error) {
	from := s.nextStart()
	if depth > model.MaxNesting {
		s.tooDeep(from)
		return nil, errReported
	}
	token, err := s.tokens.Token()
	if err != nil {
		return nil, err
	}
	span := s.span(from, int(s.tokens.InputOffset()))
	node := tree.New(0, &span) // null has no kind
	switch token := token.(type) {
	case string:
		node.Kind, node.Text = tree.String, token
	case bool:
		node = tree.NewBool(token, span)
	case float64:
		node.Kind = tree.Float
		if token == math.Trunc(token) && math.Abs(token) < 1<<53 {
			node.Kind, node.Int = tree.Int, int64(token)
		}
	case json.Delim:
		err = s.members(node, token == '{', depth)
		span = s.span(from, int(s.tokens.InputOffset()))
	}
	return node, err
}

func (s jsonScan) members(node *tree.Node, isObject bool, depth int) error {
	var members []*tree.Node
	for s.tokens.More() {
		member, err := s.value(depth + 1)
		if err != nil {
			return err
		}
		isName := isObject && len(members)%2 == 0
		if isObject && !isName && isUnread(members[len(members)-1].Text, member) {
			members = members[:len(members)-1]
			continue
		}
		members = append(members, member)
		if !isName && !s.budget.Spend(1, 0, member) {
			return errReported
		}
	}
	fill(node, members, isObject)
	_, err := s.tokens.Token()
	return err
}

// fill makes a node a list of members, or an object whose names and values they are by turns.
func fill(node *tree.Node, members []*tree.Node, isObject bool) *tree.Node {
	node.Kind, node.Items = tree.Array, members
	if isObject {
		node.Kind, node.Items = tree.Table, nil
		for i := 0; i+1 < len(members); i += 2 {
			node.Fields = append(node.Fields, tree.Field{Key: members[i], Value: members[i+1]})
		}
	}
	return node
}

// isUnread reports whether a member is one that every Foundry result has and no import needs, and so is not worth its memory.
func isUnread(name string, value *tree.Node) bool {
	return value.Items == nil && value.Fields == nil && (name == "drawn" || name == "img" || name == "flags")
}
