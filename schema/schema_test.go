package schema_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"
	"github.com/invopop/jsonschema"
	validator "github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/tablec/tablec/schema"
)

var update = flag.Bool("update", false, "write tablec.schema.json")

func TestSchemaIsCurrent(t *testing.T) {
	fresh, err := json.MarshalIndent(reflectSchema(t), "", "  ")
	if err != nil {
		t.Fatal(err)
	}
	if fresh = append(fresh, '\n'); *update {
		if err := os.WriteFile("tablec.schema.json", fresh, 0o666); err != nil {
			t.Fatal(err)
		}
	} else if string(fresh) != schema.JSON() {
		t.Error("tablec.schema.json is out of date; run: go generate ./schema")
	}
}

func reflectSchema(t *testing.T) *jsonschema.Schema {
	reflector := &jsonschema.Reflector{FieldNameTag: "toml", RequiredFromJSONSchemaTags: true, Anonymous: true, ExpandedStruct: true}
	reflector.Mapper = func(t reflect.Type) *jsonschema.Schema {
		switch t {
		case reflect.TypeFor[schema.Scalar]():
			return &jsonschema.Schema{AnyOf: []*jsonschema.Schema{{Type: "string"}, {Type: "number"}, {Type: "boolean"}}}
		case reflect.TypeFor[schema.Notes]():
			text := &jsonschema.Schema{Type: "string"}
			return &jsonschema.Schema{AnyOf: []*jsonschema.Schema{text, {Type: "array", Items: text}, {Type: "object", AdditionalProperties: text}}}
		case reflect.TypeFor[schema.Free]():
			return &jsonschema.Schema{Not: &jsonschema.Schema{Type: "null"}}
		}
		return nil
	}
	if err := reflector.AddGoComments("github.com/tablec/tablec/schema", ".", jsonschema.WithFullComment()); err != nil {
		t.Fatal(err)
	}
	root := reflector.Reflect(schema.File{})
	root.Title = "tablec rulebook"
	addForms(reflect.TypeFor[schema.File](), root, root.Definitions)
	return root
}

// addForms adds the other ways to write a struct and its fields, which their tags give.
func addForms(t reflect.Type, object *jsonschema.Schema, definitions jsonschema.Definitions) {
	if object == nil || object.Properties == nil {
		return
	}
	var others, listed []*jsonschema.Schema
	for _, field := range reflect.VisibleFields(t) {
		property, _ := object.Properties.Get(field.Tag.Get("toml"))
		if field.Anonymous {
			continue
		}
		for _, choice := range strings.Fields(field.Tag.Get("oneof")) {
			property.Enum = append(property.Enum, choice)
		}
		switch field.Tag.Get("form") {
		case "short":
			others = append(others, property)
		case "listed":
			listed = append(listed, property)
		case "several":
			one := *property
			one.Description = ""
			*property = jsonschema.Schema{Description: property.Description, AnyOf: []*jsonschema.Schema{&one, {Type: "array", Items: &one}}}
		case "named":
			property.Items = &jsonschema.Schema{AnyOf: []*jsonschema.Schema{property.Items, {Type: "object"}}}
		case "paths":
			path := &jsonschema.Schema{AnyOf: []*jsonschema.Schema{property.Items, {Type: "array", Items: property.Items}}}
			*property = jsonschema.Schema{Description: property.Description, AnyOf: []*jsonschema.Schema{{Type: "array", Items: path}, property.Items}}
		case "single":
			if property.Items != nil {
				*property = jsonschema.Schema{Description: property.Description, AnyOf: []*jsonschema.Schema{{Type: "array", Items: property.Items}, property.Items}}
			}
		}
		inner := field.Type
		for inner.Kind() == reflect.Slice || inner.Kind() == reflect.Map {
			inner = inner.Elem()
		}
		if inner != t { // a step holds steps
			addForms(inner, definitions[inner.Name()], definitions)
		}
	}
	if listed != nil {
		others = append(others, &jsonschema.Schema{Type: "array", PrefixItems: listed, MinItems: new(uint64(2)), MaxItems: new(uint64(len(listed)))})
	}
	if others != nil {
		long := *object
		*object = jsonschema.Schema{Description: long.Description, AnyOf: append(others, &long)}
	}
}

func validate(t *testing.T, text string) error {
	t.Helper()
	document, err := validator.UnmarshalJSON(strings.NewReader(schema.JSON()))
	if err != nil {
		t.Fatal(err)
	}
	compiler := validator.NewCompiler()
	if err := compiler.AddResource("tablec.schema.json", document); err != nil {
		t.Fatal(err)
	}
	var decoded map[string]any
	if _, err := toml.Decode(text, &decoded); err != nil {
		t.Fatal(err)
	}
	asJSON, _ := json.Marshal(decoded)
	instance, _ := validator.UnmarshalJSON(bytes.NewReader(asJSON))
	return compiler.MustCompile("tablec.schema.json").Validate(instance)
}

func TestShippedRulebooksAreValid(t *testing.T) {
	games, _ := filepath.Glob("../tables/*/*.toml")
	examples, _ := filepath.Glob("../docs/examples/*.toml")
	if len(games) < 5 || len(examples) == 0 {
		t.Fatalf("found only %v and %v", games, examples)
	}
	for _, path := range append(games, examples...) {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if err := validate(t, string(text)); err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}
}

func TestSlipsAreInvalid(t *testing.T) {
	for _, text := range []string{
		"[tabel.a]",
		"[table.a]\nrol = 'd6'",
		"[table.a]\nroll = 6",
		"[table.a]\ncolumns = [{ nmae = 'A' }]",
		"[procedure.a]\nsteps = [['only_an_id']]",
		"[sheet.a]\norientation = 'sideways'",
	} {
		if validate(t, text) == nil {
			t.Errorf("the schema accepts %q", text)
		}
	}
}
