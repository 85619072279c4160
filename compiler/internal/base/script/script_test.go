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

func TestCompactKeepsWhatMatters(t *testing.T) {
	got := Compact("// Why.\nconst a = (b, c) => {\n  return b - -c / 2 + \"x // \\\" y\"; // how\n};\n\nlet d = /[/\"] e/.test(`f ${a} g`);\n")
	if want := "const a=(b,c)=>{return b- -c/2+\"x // \\\" y\";};\nlet d=/[/\"] e/.test(`f ${a} g`);\n"; got != want {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}
