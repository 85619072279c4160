package formats

import (
	"maps"
	"testing"
)

func TestFilesThatWindowsAndMacOSCanHold(t *testing.T) {
	want := map[string]string{
		"con.csv": "con_.csv", "aux.md": "aux_.md", "com1.pdf": "com1_.pdf", "com10.pdf": "com10.pdf", "console.csv": "console.csv",
		"ς.csv": "ς.csv", "σ.csv": "σ-2.csv", "σ.md": "σ.md", "strasse.csv": "strasse.csv", "straße.csv": "straße-2.csv",
	}
	files, got := Files{}, map[string]string{}
	for name := range want {
		files[name] = []byte(name)
	}
	for name, content := range portable(files) {
		got[string(content)] = name
	}
	if !maps.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}
