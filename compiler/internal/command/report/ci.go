package report

import (
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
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
	return []byte(text.String())
}

type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver struct {
				Name  string      `json:"name"`
				Rules []sarifRule `json:"rules"`
			} `json:"driver"`
		} `json:"tool"`
		ColumnKind string        `json:"columnKind"`
		Results    []sarifResult `json:"results"`
	}
	sarifRule struct {
		ID          diag.Code `json:"id"`
		Description sarifText `json:"shortDescription"`
	}
	sarifText struct {
		Text string `json:"text"`
	}
	sarifResult struct {
		RuleID    diag.Code       `json:"ruleId"`
		Level     diag.Severity   `json:"level"`
		Message   sarifText       `json:"message"`
		Locations []sarifLocation `json:"locations,omitempty"`
		Related   []sarifLocation `json:"relatedLocations,omitempty"`
	}
	sarifLocation struct {
		ID       int `json:"id,omitempty"`
		Physical struct {
			Artifact struct {
				URI string `json:"uri"`
			} `json:"artifactLocation"`
			Region struct {
				StartLine   int `json:"startLine"`
				StartColumn int `json:"startColumn"`
				EndColumn   int `json:"endColumn"`
			} `json:"region"`
		} `json:"physicalLocation"`
	}
)

// SARIF writes the findings as SARIF 2.1.0. describe says in a sentence what a code means.
func (r *Report) SARIF(workingFolder string, describe func(diag.Code) string) []byte {
	run := sarifRun{ColumnKind: "unicodeCodePoints", Results: []sarifResult{}}
	driver := &run.Tool.Driver
	driver.Name, driver.Rules = "tablec", []sarifRule{}
	locate := func(place Place, id int) (location sarifLocation) {
		location.ID, location.Physical.Artifact.URI = id, (&url.URL{Path: relative(place.File, workingFolder)}).String()
		region := &location.Physical.Region
		region.StartLine, region.StartColumn, region.EndColumn = place.Line, place.Column, place.EndColumn
		return location
	}
	for _, f := range r.Findings {
		if !slices.ContainsFunc(driver.Rules, func(rule sarifRule) bool { return rule.ID == f.Code }) {
			driver.Rules = append(driver.Rules, sarifRule{f.Code, sarifText{describe(f.Code)}})
		}
		result := sarifResult{RuleID: f.Code, Level: f.Severity, Message: sarifText{strings.Join(f.fullMessage(), "\n")}}
		if f.File != "" {
			result.Locations = []sarifLocation{locate(f.Place, 0)}
		}
		for i, note := range f.Notes {
			if note.File != "" {
				result.Related = append(result.Related, locate(note.Place, i+1))
			}
		}
		run.Results = append(run.Results, result)
	}
	return jsontext.Indented(sarifLog{"https://json.schemastore.org/sarif-2.1.0.json", "2.1.0", []sarifRun{run}})
}
