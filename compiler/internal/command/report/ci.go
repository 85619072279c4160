package report

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/jsontext"
	"github.com/tablec/tablec/compiler/internal/sheet/terminal"
)

// JSON writes the findings for a program.
func (r *Report) JSON() []byte { return jsontext.Indented(r) }

// relative returns a path from the working folder, where a CI service expects it.
func relative(file, workingFolder string) string {
	if path, err := filepath.Rel(workingFolder, file); err == nil && filepath.IsAbs(file) {
		file = path
	}
	return filepath.ToSlash(file)
}

// gitHubShows is how many annotations of each severity GitHub shows for one step.
const gitHubShows = 10

// GitHub writes the findings as annotations for GitHub Actions.
func (r *Report) GitHub(workingFolder string) []byte {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	var text strings.Builder
	for _, f := range r.Findings {
		fmt.Fprintf(&text, "::%s ", f.Severity)
		if f.File != "" {
			file := terminal.Safe(property.Replace(relative(f.File, workingFolder)))
			fmt.Fprintf(&text, "file=%s,line=%d,col=%d,endColumn=%d,", file, f.Line, f.Column, f.EndColumn)
		}
		fmt.Fprintf(&text, "title=%s::%s\n", f.Code, terminal.Safe(data.Replace(strings.Join(f.fullMessage(), "\n"))))
	}
	if hidden := (&Report{Errors: r.Errors - gitHubShows, Warnings: r.Warnings - gitHubShows}).Summary(); hidden != "" {
		fmt.Fprintf(&text, "::notice title=More findings::GitHub marks only %d errors and %d warnings of a step, which hides %s more; see this step's log\n", gitHubShows, gitHubShows, hidden)
	}
	return []byte(text.String())
}
