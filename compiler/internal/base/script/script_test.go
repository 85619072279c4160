package script

import (
	"testing"
	"testing/fstest"
)

func TestJoinPutsImportsFirstAndOnce(t *testing.T) {
	file := func(text string) *fstest.MapFile { return &fstest.MapFile{Data: []byte(text)} }
	got := Join("a.js",
		fstest.MapFS{"a.js": file("import { b } from \"./b.js\";\r\nimport { c } from \"../lib/c.js\";\r\nb(/** @type {C} */ (c));\r\n")},
		fstest.MapFS{"b.js": file("import { c } from \"./c.js\";\n/** B. */\nexport const b = c;\n"), "c.js": file("export const c = 1;\n")})
	if want := "const c = 1;\n\nconst b = c;\n\nb((c));\n\n"; got != want {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}
