package studio

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/tablec/tablec/compiler/internal/base/files"
	"github.com/tablec/tablec/compiler/internal/base/slice"
	"github.com/tablec/tablec/compiler/internal/command/studio/editor"
	"github.com/tablec/tablec/compiler/internal/command/studio/preview"
)

const port = 7420

// visitor makes requests as the studio's own page does.
type visitor struct {
	*testing.T
	*Studio
	outside string // a folder beside the one that is opened
}

func write(t testing.TB, path, text string) {
	os.MkdirAll(filepath.Dir(path), 0o777)
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func newVisitor(t *testing.T, rules string) visitor {
	parent := files.Disk{}.Canonical(t.TempDir())
	folder := filepath.Join(parent, "opened")
	write(t, filepath.Join(folder, "rules.toml"), rules)
	save := func(path string, _, data []byte) error {
		write(t, path, string(data))
		return nil
	}
	s, err := New(Options{Disk: files.Disk{}, Folder: folder, Port: port, Save: save})
	if err != nil {
		t.Fatal(err)
	}
	return visitor{t, s, filepath.Join(parent, "outside")}
}

func (v visitor) request(method, address, body string, headers ...string) *httptest.ResponseRecorder {
	r, w := httptest.NewRequest(method, address, strings.NewReader(body)), httptest.NewRecorder()
	for pair := range slices.Chunk(headers, 2) {
		r.Header.Set(pair[0], pair[1])
	}
	v.ServeHTTP(w, r)
	return w
}

// call returns the answer, or the error, as text.
func (v visitor) call(name, body string) string {
	return v.request("POST", v.Address()+"api/"+name, body, "Origin", "http://127.0.0.1:7420").Body.String()
}

func (v visitor) ask(name, question string) string {
	return v.call(name, `{"book": "rules.toml", "ask": `+question+`}`)
}

func (v visitor) expect(got string, parts ...string) {
	v.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			v.Errorf("%s is not in %.1500s", part, got)
		}
	}
}

func TestOnlyTheStudiosOwnPageGetsIn(t *testing.T) {
	v := newVisitor(t, "[note.n]\ntext = 'private'")
	const here = "http://127.0.0.1:7420"
	view, body := "/"+v.secret+"/api/view", `{"book": "rules.toml", "ask": "n"}`
	for _, c := range []struct {
		why, method, address, origin string
		status                       int
	}{
		{"the page", "GET", v.Address(), "", 200},
		{"its script", "GET", v.Address() + "main.js", "", 200},
		{"its call", "POST", here + view, here, 200},
		{"by its other name", "POST", "http://localhost:7420" + view, "http://localhost:7420", 200},
		{"no secret", "GET", here + "/", "", 403},
		{"no secret for a script", "GET", here + "/main.js", "", 403},
		{"most of the secret", "POST", here + "/" + v.secret[1:] + "/api/view", here, 403},
		{"another name for this computer", "POST", "http://rebound.example:7420" + view, "http://rebound.example:7420", 403},
		{"another port in Host", "GET", "http://127.0.0.1:7421/" + v.secret + "/", "", 403},
		{"another site's page", "POST", here + view, "http://site.example", 403},
		{"a page on another port", "POST", here + view, "http://127.0.0.1:7421", 403},
		{"a sandboxed page", "POST", here + view, "null", 403},
		{"a call that does not say whose it is", "POST", here + view, "", 403},
		{"a call made by a link", "GET", here + view, "", 404},
	} {
		w := v.request(c.method, c.address, body, "Origin", c.origin)
		if w.Code != c.status || c.status != 200 && strings.Contains(w.Body.String(), "private") {
			t.Errorf("%s: %d %.80s", c.why, w.Code, w.Body)
		}
		v.expect(w.Header().Get("Content-Security-Policy"), "script-src 'self';", "frame-ancestors 'none'")
	}
}

func TestAnInvitationWorksOnce(t *testing.T) {
	v := newVisitor(t, "")
	invitation := v.Invitation()
	first, second := v.request("GET", invitation, ""), v.request("GET", invitation, "")
	if first.Header().Get("Location") != "/"+v.secret+"/" || second.Code != 403 || strings.Contains(invitation, v.secret) || v.secret == newVisitor(t, "").secret {
		t.Errorf("got %v, then %d", first.Header(), second.Code)
	}
}

func TestARequestHasALimit(t *testing.T) {
	v := newVisitor(t, "")
	v.expect(v.call("begin", `{"title": "`+strings.Repeat("a", mostBytes)+`"}`), "more than the studio takes")
}

func TestOnlyTheFolderAndItsBasesAreRead(t *testing.T) {
	v := newVisitor(t, "[rulebook]\nextends = '../outside/base.toml'\n")
	write(t, filepath.Join(v.outside, "base.toml"), "[note.shared]\ntext = 'of the base'")
	write(t, filepath.Join(v.outside, "other.toml"), "[note.shared]\ntext = 'private'")
	write(t, filepath.Join(v.outside, "diary.md"), "private")
	typed := func(text string) string {
		v.ask("edit", fmt.Sprintf(`{"actions": [{"do": "toml", "subject": ":file/rules.toml", "text": %q}]}`, text))
		return v.ask("view", `":file/rules.toml"`) + v.ask("view", `"shared"`) + v.ask("page", "{}")
	}
	v.expect(v.ask("view", `"shared"`), "of the base")
	copied := v.call("begin", `{"title": "Copy", "copy": "`+base64.StdEncoding.EncodeToString([]byte("[rulebook]\nextends = '../../outside/other.toml'"))+`"}`)
	attempts := []string{
		v.call("view", `{"book": "../outside/other.toml", "ask": "shared"}`),
		v.call("edit", `{"book": "../outside/base.toml", "ask": {"actions": [{"do": "delete", "subject": "shared"}]}}`),
		v.call("view", `{"book": `+copied+`, "ask": ":book"}`),
		typed("[rulebook]\nextends = '../outside/other.toml'"),
		typed("[note.shared]\nfrom = '../outside/diary.md'"),
	}
	if os.Symlink(filepath.Join(v.outside, "other.toml"), filepath.Join(v.Folder, "link.toml")) == nil {
		attempts = append(attempts, v.call("view", `{"book": "link.toml", "ask": "shared"}`))
	}
	for _, got := range attempts {
		v.expect(got, "outside the folder")
		if strings.Contains(got, "private") {
			t.Errorf("it was read: %s", got)
		}
	}
}

func TestANewRulebookGetsAFolderOfItsOwn(t *testing.T) {
	v := newVisitor(t, "[note.n]")
	for title, want := range map[string]string{"../../Up": `"up"`, "": `"rules"`, "CON": `"con_"`} {
		v.expect(v.call("begin", fmt.Sprintf(`{"title": %q}`, title)), want)
	}
	v.expect(v.call("begin", `{"title": "Up", "game": "builtin:arcade"}`), `"up-2"`)
	v.expect(v.call("shelf", "{}"), `{"path":"up-2","title":"Up","base":"Arcade Combat"`, `"path":"rules.toml"`)
}

const fight = `
[values]
needs = 4
[record.side]
fields = [{ name = "Hits", type = "int", min = 1, max = 3, default = 1 }]
[procedure.fight]
inputs = [{ name = "Foe", type = "side" }]
steps = [
  ["left", "foe.hits"],
  ["alive", "true"],
  { id = "rounds", until = "left == 0 or not alive", repeat = [["left", "left - (if d6 >= needs then 1 else 0)"], ["alive", "left == 0 or d2 == 1"]] },
]
outputs = ["alive"]
`

// A foe of one hit falls with the chance p/(p + (1-p)/2): 2/3 at p = 1/2, and 1/2 at p = 1/3. Two hits take that twice
// over, with an even chance to live between: 2/3 · 1/2 · 2/3 = 2/9, and 1/8.
func TestHouseRulesAreChartedBeforeAndAfter(t *testing.T) {
	v := newVisitor(t, "[rulebook]\nextends = 'base.toml'\n[values]\nneeds = 5")
	write(t, filepath.Join(v.Folder, "base.toml"), fight)
	texts := func(answer string) string {
		return regexp.MustCompile(`"value":[\d.]+,|"`).ReplaceAllString(answer, "")
	}
	v.expect(texts(v.ask("odds", `{"item": "fight", "against": "foe.hits"}`)),
		"{label:Yes,before:{text:66.7%},after:{text:50.0%}}", "{label:2,before:{text:22.2%},after:{text:12.5%}}")
	v.expect(texts(v.ask("effects", "{}")), "item:fight", "before:{text:66.7%},after:{text:50.0%}")
	v.expect(v.ask("roll", `{"item": "fight"}`), "Alive: ")
	v.expect(v.ask("roll", `{"item": "fight", "inputs": {"foe.hits": "4"}}`), "3")
}

func TestEachRemedyOfAnOverflowMakesItFit(t *testing.T) {
	tables := ""
	for _, id := range []string{"a", "b", "c"} {
		tables += "[note." + id + "]\ntext = '" + strings.Repeat("Many words. ", 33) + "'\n"
	}
	for layout, want := range map[string]string{
		"pages = 1":                              "Leave out A; Use 2 pages; Allow",
		"panels = [{ items = ['a', 'b', 'c'] }]": "Leave out A; Move C to a new panel; Allow",
	} {
		rules := tables + "[sheet.s]\npaper = '4x4in'\nmin_font = 9\n" + layout
		show := func(v visitor) (shown preview.Shown) {
			json.Unmarshal([]byte(v.ask("page", "{}")), &shown)
			return shown
		}
		v := newVisitor(t, rules)
		shown := show(v)
		if len(shown.Findings) != 1 || shown.Drawing == nil {
			t.Fatalf("%s: got %+v", layout, shown.Findings)
		}
		v.expect(v.ask("download", `{"format": "pdf"}`), `"data":null`, "does not fit")
		v.expect(strings.Join(slice.Map(shown.Findings[0].Repairs, func(r editor.Repair) string { return r.Label }), "; "), want)
		for _, repair := range shown.Findings[0].Repairs {
			v := newVisitor(t, rules)
			request, _ := json.Marshal(editor.Request{Actions: repair.Actions})
			v.expect(v.ask("edit", string(request)), `"refusal":""`)
			if left := show(v).Findings; len(left) > 0 {
				t.Errorf("after %q: %s", repair.Label, left[0].Message)
			}
		}
	}
}

func TestFaultyRulesGiveADraftButNoExport(t *testing.T) {
	v := newVisitor(t, "[table.t]\nroll = 'd6'\nrows = [[1, 'a']]")
	v.expect(v.ask("download", `{"format": "pdf"}`), `"name":"rules-reference.pdf"`, `"draft":true`)
	v.expect(v.ask("download", `{"format": "csv"}`), "mend those first")
}

// Under the race detector this also shows that a snapshot can be shared.
func TestEditsFromManyPagesAreAllKept(t *testing.T) {
	v := newVisitor(t, "[rulebook]\nextends = 'builtin:wilderness'\n")
	var pages sync.WaitGroup
	for i := range 3 {
		pages.Go(func() { v.ask("edit", fmt.Sprintf(`{"actions": [{"do": "create", "key": "note", "text": "N%d"}]}`, i)) })
		pages.Go(func() { v.ask("view", `"feature"`) })
		pages.Go(func() { v.ask("page", "{}") })
	}
	pages.Wait()
	v.expect(v.ask("view", `":file/rules.toml"`), "[note.n0]", "[note.n1]", "[note.n2]")
}
