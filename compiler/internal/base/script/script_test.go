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

func TestMinifiedKeepsOrderFieldsAndGlobals(t *testing.T) {
	got := Minified("// Why.\nconst last = stack.pop(), { size } = stack;\nshow(() => ({ last }), last - -size / 2, /a \"b/.test(`c ${size} d`), last);")
	if want := "const A=stack.pop(),{size:B}=stack;show(()=>{return({last:A})},A- -B/2,/a \"b/.test(`c ${B} d`),A);"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
