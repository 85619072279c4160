package source

import "testing"

func TestDecode(t *testing.T) {
	for _, c := range []struct {
		data, text string
		encoding   Encoding
	}{
		{"\xef\xbb\xbfé\r\nb\rc", "é\nb\nc", UTF8},
		{"\xff\xfe\xe9\x00\r\x00\n\x00", "é\n", UTF16},
		{"\xfe\xff\x00\xe9", "é", UTF16},
		{"[\x00a\x00", "[a", UTF16},
		{"\x93\xe9\x94", "“é”", Windows1252},
		{"\xff\xfe\x00\x00a\x00\x00\x00", "", UTF32},
		{"PK\x03\x04\x00\x00", "", Binary},
	} {
		if file, encoding := Decode("f", []byte(c.data)); file.Text != c.text || encoding != c.encoding {
			t.Errorf("%q gives %q in %s", c.data, file.Text, encoding)
		}
	}
}

func TestColumnsCountCharacters(t *testing.T) {
	file := &File{Text: "é″x\n½y"}
	for _, c := range [][3]int{{5, 1, 3}, {2, 1, 2}, {9, 2, 2}, {3, 1, 2}, {0, 1, 1}, {7, 2, 1}, {99, 2, 3}} {
		if line, column := file.Position(c[0]); line != c[1] || column != c[2] {
			t.Errorf("offset %d is at %d:%d, want %d:%d", c[0], line, column, c[1], c[2])
		}
	}
}
