package source

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// Encoding is how a file's bytes spell its characters.
type Encoding string

// The encodings that Decode tells apart.
const (
	UTF8        Encoding = "UTF-8"
	UTF16       Encoding = "UTF-16"
	UTF32       Encoding = "UTF-32"
	Windows1252 Encoding = "Windows-1252"
	Binary      Encoding = "binary"
)

// Decode reads data as text, and says which encoding it had. Bytes that are no Unicode are read as
// Windows-1252, for the caller to accept or refuse. A UTF32 or Binary file has no text.
func Decode(name string, data []byte) (*File, Encoding) {
	text, encoding := decode(data)
	if strings.Contains(text, "\x00") {
		return &File{Name: name}, Binary
	}
	if strings.Contains(text, "\r") {
		text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	}
	return &File{Name: name, Text: strings.TrimLeft(text, "\ufeff")}, encoding
}

func decode(data []byte) (string, Encoding) {
	starts := func(mark string) bool { return bytes.HasPrefix(data, []byte(mark)) }
	switch {
	case starts("\xff\xfe\x00\x00"), starts("\x00\x00\xfe\xff"):
		return "", UTF32
	case starts("\xff\xfe"), len(data) > 1 && data[0] != 0 && data[1] == 0:
		return decodeUTF16(data, unicode.LittleEndian)
	case starts("\xfe\xff"), len(data) > 1 && data[0] == 0 && data[1] != 0:
		return decodeUTF16(data, unicode.BigEndian)
	case utf8.Valid(data):
		return string(data), UTF8
	}
	text, _ := charmap.Windows1252.NewDecoder().Bytes(data) // every byte has a character
	return string(text), Windows1252
}

func decodeUTF16(data []byte, order unicode.Endianness) (string, Encoding) {
	text, err := unicode.UTF16(order, unicode.IgnoreBOM).NewDecoder().Bytes(data)
	if err != nil || len(data)%2 != 0 {
		return "", Binary
	}
	return string(text), UTF16
}
