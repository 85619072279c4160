package report

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/jsontext"
)

type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver struct {
				Name    string      `json:"name"`
				Version string      `json:"version"`
				Rules   []sarifRule `json:"rules"`
			} `json:"driver"`
		} `json:"tool"`
		ColumnKind string        `json:"columnKind"`
		Results    []sarifResult `json:"results"`
	}
	sarifRule struct {
		ID    diag.Code `json:"id"`
		Name  diag.Code `json:"name"`
		Short sarifText `json:"shortDescription"`
		Full  sarifText `json:"fullDescription"`
		Help  sarifText `json:"help"`
	}
	sarifText struct {
		Text string `json:"text"`
	}
	sarifResult struct {
		RuleID       diag.Code       `json:"ruleId"`
		RuleIndex    int             `json:"ruleIndex"`
		Level        diag.Severity   `json:"level"`
		Message      sarifText       `json:"message"`
		Locations    []sarifLocation `json:"locations,omitempty"`
		Related      []sarifLocation `json:"relatedLocations,omitempty"`
		Fingerprints struct {
			Line string `json:"primaryLocationLineHash"`
		} `json:"partialFingerprints"`
	}
	sarifLocation struct {
		ID       int `json:"id,omitempty"`
		Physical struct {
			Artifact struct {
				URI string `json:"uri"`
			} `json:"artifactLocation"`
			Region sarifRegion `json:"region"`
		} `json:"physicalLocation"`
	}
	sarifRegion struct {
		StartLine   int `json:"startLine"`
		StartColumn int `json:"startColumn"`
		EndLine     int `json:"endLine"`
		EndColumn   int `json:"endColumn"`
	}
)

// sarifMessage doubles braces, since in SARIF a single one starts a placeholder.
func sarifMessage(text string) sarifText {
	return sarifText{strings.ReplaceAll(strings.ReplaceAll(text, "{", "{{"), "}", "}}")}
}

// SARIF writes the findings as SARIF 2.1.0, with the fields that GitHub's code scanning asks for.
// describe says what a code means: in a sentence, in a paragraph, and with an example.
func (r *Report) SARIF(workingFolder, version string, describe func(diag.Code) (short, full, help string)) []byte {
	run := sarifRun{ColumnKind: "unicodeCodePoints", Results: []sarifResult{}}
	driver := &run.Tool.Driver
	driver.Name, driver.Version, driver.Rules = "tablec", version, []sarifRule{}
	locate := func(place Place, id int) (location sarifLocation) {
		location.ID, location.Physical.Artifact.URI = id, (&url.URL{Path: relative(place.File, workingFolder)}).String()
		location.Physical.Region = sarifRegion{place.Line, place.Column, place.Line, cmp.Or(place.EndColumn, place.Column)}
		return location
	}
	alike := map[[2]string]int{}
	for _, f := range r.Findings {
		rule := slices.IndexFunc(driver.Rules, func(rule sarifRule) bool { return rule.ID == f.Code })
		if rule < 0 {
			short, full, help := describe(f.Code)
			rule = len(driver.Rules)
			driver.Rules = append(driver.Rules, sarifRule{f.Code, f.Code, sarifMessage(short), sarifMessage(full), sarifMessage(help)})
		}
		result := sarifResult{RuleID: f.Code, RuleIndex: rule, Level: f.Severity, Message: sarifMessage(strings.Join(f.fullMessage(), "\n"))}
		// The fingerprint leaves out the line, so that an alert stays the same one when the text above it grows.
		hash := fmt.Sprintf("%.8x", sha256.Sum256([]byte(string(f.Code)+"\n"+f.Message)))
		alike[[2]string{f.File, hash}]++
		result.Fingerprints.Line = fmt.Sprintf("%s:%d", hash, alike[[2]string{f.File, hash}])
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
