package load_test

import (
	"encoding/binary"
	"hash/crc32"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/files"
	"github.com/tablec/tablec/compiler/internal/dev/booktest"
	"github.com/tablec/tablec/compiler/internal/read/check"
	"github.com/tablec/tablec/compiler/internal/read/load"
)

const rulesInMarkdown = `---
title: Rules
---
# The Rules

Read on.

## Combat & Flight

Roll {2d6}.

### Surprise

Go first.

## Rest

Sleep.

## Rest

Sleep again.
`

func TestANoteTakesItsTextFromMarkdown(t *testing.T) {
	const combat = "Roll {2d6}.\n\n### Surprise\n\nGo first."
	for keys, want := range map[string][2]string{
		`from = "text/rules.md#combat--flight"`:        {"Combat & Flight", combat},
		`from = 'text\rules.md#Combat & Flight'`:       {"Combat & Flight", combat},
		`from = "text/rules.md#Combat%20%26%20Flight"`: {"Combat & Flight", combat},
		"from = 'text/rules.md#surprise'\ntitle = 'S'": {"S", "Go first."},
		`from = "text/rules.md#rest"`:                  {"Rest", "Sleep."},
		`from = "text/rules.md#rest-1"`:                {"Rest", "Sleep again."},
		`from = "text/rules.md"`:                       {"The Rules", "Read on.\n\n## Combat & Flight\n\n" + combat + "\n\n## Rest\n\nSleep.\n\n## Rest\n\nSleep again."},
		`from = "no #1.md"`:                            {"It", "Plain."},
		`from = "windows.md#rest"`:                     {"Rest", "Sleep."},
	} {
		book, diags := booktest.TryFiles("a.toml", map[string]string{
			"a.toml": "[note.it]\n" + keys, "text/rules.md": rulesInMarkdown, "no #1.md": "Plain.\n",
			"windows.md": "\ufeff" + strings.ReplaceAll(rulesInMarkdown, "\n", "\r\n"),
		})
		if book == nil || diags.Warnings() > 0 {
			t.Errorf("%s: %s", keys, booktest.Describe(diags))
		} else if note := book.ByID["it"].Head(); [2]string{note.Title, note.Text.Source} != want {
			t.Errorf("%s gives %q: %q", keys, note.Title, note.Text.Source)
		}
	}
}

func TestFindingsAboutNamedFiles(t *testing.T) {
	picture := booktest.PNG(4, 4)
	// A header that claims 50,000 pixels each way, before the pixels of a small picture.
	header := slices.Concat([]byte("IHDR"), binary.BigEndian.AppendUint64(nil, 50_000<<32|50_000), []byte(picture[24:29]))
	huge := picture[:12] + string(binary.BigEndian.AppendUint32(header, crc32.ChecksumIEEE(header))) + picture[33:]
	for keys, want := range map[string]string{
		`image = "gone.png"`:                        `a.toml:2:9: warning: the picture cannot be read: there is no file or folder gone.png [bad-picture]`,
		`image = "hex.jpg"`:                         `[bad-picture] (did you mean "Hex.png"?)`,
		`image = "cut.png"`:                         `warning: the picture "cut.png" can't be printed: its file is damaged or cut short`,
		`image = "huge.png"`:                        `50000 × 50000 pixels is over the limit`,
		`image = "a.gif"`:                           `it is a GIF, not a PNG or JPEG`,
		`image = "https://example.org/a.png"`:       `warning: this picture is on the web`,
		`text = "See ![it](gone.png)."`:             `a.toml:2:19: warning: the picture cannot be read`,
		`text = "![it](https://example.org/a.png)"`: ``,
		"text = '`![it](gone.png)`'":                ``,
		`text = "![it](my%20map.png)"`:              ``,
		"image = 'gone.png'\nallow = 'bad-picture'": ``,
		`from = "gone.md"`:                          `a.toml:2:8: error: the text cannot be read: there is no file or folder gone.md [bad-file]`,
		`from = "a.toml"`:                           `error: a note takes its text only from a file whose name ends in .md`,
		`from = "rules.md#suprise"`:                 `a.toml:2:18: error: rules.md has no heading "suprise" [unknown-name] (did you mean "Surprise"?)`,
		"from = 'rules.md'\ntext = 'Mine.'":         `a.toml:3:1: error: a note that takes its text from a file has none of its own`,
		`from = "ansi.md"`:                          `ansi.md:1:4: error: this file's encoding is not UTF-8`,
		`from = "links.md#b"`:                       `links.md:4:9: warning: there is no item "wether" to refer to`,
	} {
		_, diags := booktest.TryFiles("a.toml", map[string]string{
			"a.toml": "[note.it]\n" + keys, "Hex.png": picture, "my map.png": picture, "cut.png": picture[:len(picture)-9], "huge.png": huge, "a.gif": "GIF89a",
			"rules.md": rulesInMarkdown, "ansi.md": "Caf\xe9", "links.md": "# A\n# B\n\nRoll on {wether}.",
		})
		if got := booktest.Describe(diags); !strings.Contains(got, want) || strings.Count(got, "\n") != min(len(want), 1) {
			t.Errorf("%s gives:\n%swant:\n%s", keys, got, want)
		}
	}
}

func TestEachPathLeadsFromItsOwnFile(t *testing.T) {
	book, diags := booktest.TryFiles("house/h.toml", map[string]string{
		"base/b.toml":    "[rulebook]\nfont = 'f.ttf'\n[note.old]\ntext = '![](map.png)'\n[note.told]\nfrom = 'text/t.md'\n[sheet.own]\nfont = 'g.ttf'",
		"base/text/t.md": "![](map.png)",
		"house/h.toml":   "[rulebook]\nextends = '../base/b.toml'\n[note.new]\ntext = '![](map.png)'\n[patch.old]\nimage = 'copy.png'",
		"base/map.png":   booktest.PNG(1, 1), "base/text/map.png": booktest.PNG(2, 1), "house/map.png": booktest.PNG(3, 1), "house/copy.png": booktest.PNG(3, 1),
		"base/f.ttf": "for all", "base/g.ttf": "for one",
	})
	if book == nil || diags.Warnings() > 0 {
		t.Fatal(booktest.Describe(diags))
	}
	for id, width := range map[string]int{"old": 1, "told": 2, "new": 3} {
		if got := book.Pictures.Find("map.png", book.ByID[id].Head().Text.Origin); got.Width != width {
			t.Errorf("%s shows a picture %d wide, want %d", id, got.Width, width)
		}
	}
	if book.ByID["old"].Head().Image != book.Pictures.Find("map.png", book.ByID["new"].Head().Text.Origin) {
		t.Error("two copies of a file are two pictures")
	}
	for _, sheet := range book.Sheets {
		if want := map[bool]string{true: "for one", false: "for all"}[sheet.ID == "own"]; string(sheet.Font.Regular) != want {
			t.Errorf("%s has the font %q", sheet.ID, sheet.Font.Regular)
		}
	}
}

func TestNamedFilesAreWatchedAndConfined(t *testing.T) {
	folder := t.TempDir()
	root, err := files.Confined(folder)
	if err != nil {
		t.Fatal(err)
	}
	var diags diag.List
	rules := "[rulebook]\nfont = '../f.ttf'\n[note.a]\nimage = '../a.png'\ntext = '![](../b.png)'\n[note.b]\nfrom = '../c.md'\n[sheet.s]\nlogo = '../d.png'"
	stack := load.Text(root, filepath.Join(folder, "a.toml"), []byte(rules), &diags)
	if book := check.Stack(stack, &diags); book != nil || diags.Errors() != 5 || strings.Count(booktest.Describe(&diags), "is outside the folder") != 5 {
		t.Errorf("the findings are:\n%s", booktest.Describe(&diags))
	}
	for _, name := range []string{"f.ttf", "a.png", "b.png", "c.md", "d.png"} {
		if !slices.Contains(stack.Paths, filepath.Join(filepath.Dir(folder), name)) {
			t.Errorf("%s is not among %q", name, stack.Paths)
		}
	}
}
