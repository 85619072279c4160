package export

import (
	"bytes"
	"encoding/json"

	"github.com/tablec/tablec/compiler/internal/model"
)

// jsonFormat changes only if a program that reads the old shape would misread the new one.
const jsonFormat = 1

type jsonBook struct {
	Format     int             `json:"format"`
	Name       string          `json:"name"`
	Title      string          `json:"title"`
	Source     string          `json:"source,omitempty"`
	License    string          `json:"license,omitempty"`
	Extends    string          `json:"extends,omitempty"`
	Order      []string        `json:"order"`
	Enums      []jsonEnum      `json:"enums"`
	Tables     []jsonTable     `json:"tables"`
	Procedures []jsonProcedure `json:"procedures"`
	Checks     []jsonCheck     `json:"checks"`
	Notes      []jsonItem      `json:"notes"`
	Sheets     []jsonSheet     `json:"sheets"`
}

type jsonItem struct {
	ID        string   `json:"id"`
	Title     string   `json:"title"`
	Text      string   `json:"text,omitempty"`
	Assumed   []string `json:"assumed,omitempty"`
	HouseRule string   `json:"house_rule,omitempty"`
}

type jsonName struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

type jsonEnum struct {
	jsonItem
	Values []jsonEnumValue `json:"values"`
}

type jsonEnumValue struct {
	jsonName
	Color string `json:"color,omitempty"`
}

type jsonCheck struct {
	jsonItem
	Assert string `json:"assert"`
}

type jsonSheet struct {
	jsonItem
	Items  []string    `json:"items,omitempty"`
	Panels []jsonPanel `json:"panels,omitempty"`
}

type jsonPanel struct {
	Title string   `json:"title"`
	Items []string `json:"items"`
}

// JSON returns the whole rulebook, with its house rules applied and its computed cells worked out.
// docs/export.md describes the shape.
func JSON(book *model.Book) []byte {
	scales := newScales()
	out := jsonBook{
		Format: jsonFormat, Name: book.Name, Title: book.Title, Source: book.Source, License: book.License,
		Extends:    book.BaseTitle,
		Order:      each(book.Entries, entryID),
		Enums:      each(book.Enums, enumJSON),
		Tables:     each(book.Tables, scales.tableJSON),
		Procedures: each(book.Procedures, procedureJSON),
		Checks:     each(book.Checks, func(c *model.Check) jsonCheck { return jsonCheck{itemJSON(&c.Item), c.Assert} }),
		Notes:      []jsonItem{},
		Sheets:     each(book.Sheets, sheetJSON),
	}
	for _, entry := range book.Entries {
		if note, ok := entry.(*model.Note); ok {
			out.Notes = append(out.Notes, itemJSON(&note.Item))
		}
	}
	return indented(out)
}

// each converts a slice. The result is never nil, so that JSON has [] where there is nothing.
func each[From, To any](all []From, convert func(From) To) []To {
	converted := make([]To, len(all))
	for i, one := range all {
		converted[i] = convert(one)
	}
	return converted
}

func indented[Document jsonBook | jsonEnum | jsonTable | jsonProcedure | jsonCheck | jsonSheet | jsonItem | foundryTable](document Document) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	encoder.Encode(document) // these types always encode, and a Buffer takes every write
	return out.Bytes()
}

func entryID(entry model.Entry) string { return entry.Head().ID }

func itemJSON(item *model.Item) jsonItem {
	changes := [...]string{model.Added: "added", model.Replaced: "replaced", model.Patched: "patched"}
	return jsonItem{
		ID: item.ID, Title: item.Title, Text: item.Text.Source, HouseRule: changes[item.Change],
		Assumed: each(item.Assumed, func(footnote model.Prose) string { return footnote.Source }),
	}
}

func nameJSON(name model.Name) jsonName { return jsonName{name.ID, name.Label} }

func enumJSON(enum *model.Enum) jsonEnum {
	return jsonEnum{itemJSON(&enum.Item), each(enum.Values, func(v model.EnumValue) jsonEnumValue {
		return jsonEnumValue{nameJSON(v.Name), v.Color}
	})}
}

func sheetJSON(sheet *model.Sheet) jsonSheet {
	return jsonSheet{itemJSON(&sheet.Item), each(sheet.Items, entryID), each(sheet.Panels, func(panel model.Panel) jsonPanel {
		return jsonPanel{panel.Title, each(panel.Items, entryID)}
	})}
}

// jsonType is a kind of value, with the id of what says more about it.
type jsonType struct {
	Type      string `json:"type"`
	Enum      string `json:"enum,omitempty"`
	Table     string `json:"table,omitempty"`
	Procedure string `json:"procedure,omitempty"`
	Many      bool   `json:"many,omitempty"`
}

func typeJSON(t model.Type) jsonType {
	out := jsonType{Type: kindName(t)}
	switch t.Kind {
	case model.List:
		out = typeJSON(*t.Elem)
		out.Many = true
	case model.EnumKind:
		out.Enum = t.Enum.ID
	case model.RowKind:
		out.Table = t.Table.ID
	case model.Record:
		out.Procedure = t.Procedure.ID
	}
	return out
}

func kindName(t model.Type) string {
	switch t.Kind {
	case model.EnumKind:
		return "enum"
	case model.RowKind:
		return "row"
	case model.Record:
		return "result"
	}
	return t.String()
}
