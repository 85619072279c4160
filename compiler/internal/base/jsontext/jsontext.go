// Package jsontext writes JSON for people to read as well: indented, with <, > and & as they are.
package jsontext

import (
	"bytes"
	"encoding/json"
)

// Indented returns a document and a final newline. Its type must be one that always encodes.
func Indented[Document any](document Document) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(document); err != nil {
		panic(err)
	}
	return out.Bytes()
}
