package load

import (
	"cmp"
	"errors"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/style"
	"github.com/tablec/tablec/compiler/internal/model"
	"github.com/tablec/tablec/compiler/internal/read/tree"
	"github.com/tablec/tablec/compiler/internal/sheet/inline"
)

// judgedPicture is a file that was read, and why it is no picture if it is none.
type judgedPicture struct {
	picture *style.Picture
	err     error
}

// image reads the picture that a key names. With "" a patch takes one out.
func (a *attacher) image(path *tree.Node, item string) {
	switch {
	case path.String() == "":
	case isOnTheWeb(path.Text):
		a.diags.Warnf(diag.BadPicture, path, "this picture is on the web, and tablec fetches nothing").About(item).
			WithHint("save it beside this file, and write its name here")
	default:
		a.Images[path] = a.picture(a.beside(path, path.Text), path, item)
	}
}

// picturesIn reads the pictures that any text under a node names. One that is on the web prints as its words.
func (a *attacher) picturesIn(node *tree.Node, item string) {
	for _, inner := range node.Items {
		a.picturesIn(inner, item)
	}
	if node.Kind == tree.Table {
		for _, field := range node.Fields {
			a.picturesIn(field.Value, item)
		}
	}
	if !strings.Contains(node.Text, "![") {
		return
	}
	file := node.Span().File
	for _, written := range inline.Pictures(node.Text) {
		known := slices.ContainsFunc(a.InText[written], func(n model.NamedPicture) bool { return n.In == file && n.Picture != nil })
		if known || written == "" || isOnTheWeb(written) {
			continue
		}
		var place diag.Origin = node
		if at := strings.Index(node.Text, written); at >= 0 {
			place = diag.Within(node, at, at+len(written))
		}
		path, err := url.PathUnescape(written) // editors write a space as %20
		if err != nil {
			path = written
		}
		a.InText[written] = append(a.InText[written], model.NamedPicture{In: file, Picture: a.picture(a.beside(node, path), place, item)})
	}
}

// isOnTheWeb reports whether a path is an address such as https://… or data:…, and not one such as C:/maps.
func isOnTheWeb(path string) bool {
	address, err := url.Parse(path)
	return err == nil && (len(address.Scheme) > 1 || address.Host != "")
}

// picture returns the picture in a file, or nil after reporting why there is none.
func (a *attacher) picture(at location, place diag.Origin, item string) *style.Picture {
	data, err := a.readFile(at)
	if err != nil {
		a.unreadable("picture", at, err, diag.Diagnostic{
			Severity: diag.Warning, Code: diag.BadPicture, At: place, Item: item, Hint: "write the path of a PNG or JPEG file, from this file's folder",
		})
		return nil
	}
	judged, done := a.judged[at.path]
	if !done {
		judged.picture, judged.err = style.ReadPicture(at.String(), data)
		if fresh := judged.picture; fresh != nil {
			fresh.Origin = place
			judged.picture = cmp.Or(a.pictures[fresh.Sum], fresh)
			a.pictures[fresh.Sum] = judged.picture
		}
		a.judged[at.path] = judged
	}
	if judged.err != nil {
		hint := "open it in a picture editor, and save it as a PNG or JPEG"
		if errors.Is(judged.err, style.ErrPictureHuge) {
			hint = "save a smaller copy; 3,000 pixels across is plenty for a whole page"
		}
		a.diags.Warnf(diag.BadPicture, place, "the picture %s can't be printed: %v", diag.Quote(filepath.Base(at.path)), judged.err).About(item).WithHint("%s", hint)
	}
	return judged.picture
}
