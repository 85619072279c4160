package export

import (
	"github.com/tablec/tablec/compiler/internal/base/jsontext"
	"github.com/tablec/tablec/compiler/internal/base/slice"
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
	Language   string          `json:"language,omitempty"`
	Order      []string        `json:"order"`
	Enums      []jsonEnum      `json:"enums"`
	Tables     []jsonTable     `json:"tables"`
	Procedures []jsonProcedure `json:"procedures"`
	Records    []jsonRecord    `json:"records,omitempty"`
	Values     []jsonValue     `json:"values,omitempty"`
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
	chances := newDiceOdds()
	out := jsonBook{
		Format: jsonFormat, Name: book.Name, Title: book.Title, Source: book.Source, License: book.License,
		Extends:    book.BaseTitle,
		Order:      slice.Map(book.Entries, entryID),
		Enums:      slice.Map(book.Enums, enumJSON),
		Tables:     slice.Map(book.Tables, chances.tableJSON),
		Procedures: slice.Map(book.Procedures, procedureJSON),
		Records:    slice.Map(book.Records, recordJSON),
		Values:     slice.Map(book.Values, valueJSON),
		Checks:     slice.Map(book.Checks, checkJSON),
		Notes:      []jsonItem{},
		Sheets:     slice.Map(book.Sheets, sheetJSON),
	}
	if code := book.Language.Code(); code != "en" {
		out.Language = code
	}
	for _, entry := range book.Entries {
		if note, ok := entry.(*model.Note); ok {
			out.Notes = append(out.Notes, itemJSON(&note.Item))
		}
	}
	return jsontext.Indented(out)
}

func entryID(entry model.Entry) string { return entry.Head().ID }

func itemJSON(item *model.Item) jsonItem {
	changes := map[model.Change]string{model.Added: "added", model.Replaced: "replaced", model.Patched: "patched"}
	return jsonItem{
		ID: item.ID, Title: item.Title, Text: item.Text.Source, HouseRule: changes[item.Change],
		Assumed: slice.Map(item.Assumed, func(footnote model.Prose) string { return footnote.Source }),
	}
}

func nameJSON(name model.Name) jsonName { return jsonName{name.ID, name.Label} }

func enumJSON(enum *model.Enum) jsonEnum {
	return jsonEnum{itemJSON(&enum.Item), slice.Map(enum.Values, func(v model.EnumValue) jsonEnumValue {
		return jsonEnumValue{nameJSON(v.Name), v.Color}
	})}
}

func checkJSON(check *model.Check) jsonCheck { return jsonCheck{itemJSON(&check.Item), check.Assert} }

func sheetJSON(sheet *model.Sheet) jsonSheet {
	return jsonSheet{itemJSON(&sheet.Item), slice.Map(sheet.Items, entryID), slice.Map(sheet.Panels, func(panel model.Panel) jsonPanel {
		return jsonPanel{panel.Title, slice.Map(panel.Items, entryID)}
	})}
}

// jsonType is a kind of value, with the id of what says more about it.
type jsonType struct {
	Type      string `json:"type"`
	Enum      string `json:"enum,omitempty"`
	Table     string `json:"table,omitempty"`
	Procedure string `json:"procedure,omitempty"`
	Record    string `json:"record,omitempty"`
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
		if t.Procedure.IsRecord {
			return jsonType{Type: "record", Record: t.Procedure.ID}
		}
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
