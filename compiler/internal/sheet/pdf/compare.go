package pdf

import (
	"bytes"
	"compress/zlib"
	"io"
	"strconv"
)

// maxStream bounds what a file that only claims to be ours can unpack to.
const maxStream = 64 << 20

// Same reports whether two files from Write are equal but for how their streams were compressed, which may differ
// between releases of Go.
func Same(a, b []byte) bool {
	if bytes.Equal(a, b) {
		return true
	}
	recompressed := false
	for {
		streamA, restA, foundA := nextStream(a)
		streamB, restB, foundB := nextStream(b)
		if !foundA || !foundB {
			// Only a change in compression excuses a change in the offsets.
			return recompressed && !foundA && !foundB && bytes.Equal(withoutOffsets(a), withoutOffsets(b))
		}
		if !bytes.Equal(streamA.before, streamB.before) || !bytes.Equal(streamA.after, streamB.after) {
			return false
		}
		if !bytes.Equal(streamA.data, streamB.data) {
			recompressed = sameUnpacked(streamA.data, streamB.data)
			if !recompressed {
				return false
			}
		}
		a, b = restA, restB
	}
}

// stream is the data of a stream, and what precedes it on either side of the number that is its length.
type stream struct{ before, after, data []byte }

func nextStream(file []byte) (s stream, rest []byte, found bool) {
	const lengthKey = "/Length "
	head, rest, found := bytes.Cut(file, []byte(">>\nstream\n"))
	at := bytes.LastIndex(head, []byte(lengthKey))
	if !found || at < 0 {
		return stream{}, nil, false
	}
	number := head[at+len(lengthKey):]
	after := bytes.TrimLeft(number, "0123456789")
	length, err := strconv.Atoi(string(number[:len(number)-len(after)]))
	if err != nil || length > len(rest) {
		return stream{}, nil, false
	}
	return stream{head[:at], after, rest[:length]}, rest[length:], true
}

func sameUnpacked(a, b []byte) bool {
	plainA, okA := unpack(a)
	plainB, okB := unpack(b)
	return okA && okB && bytes.Equal(plainA, plainB)
}

func unpack(data []byte) ([]byte, bool) {
	reader, err := zlib.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, false
	}
	plain, err := io.ReadAll(io.LimitReader(reader, maxStream))
	return plain, err == nil && len(plain) < maxStream
}

// withoutOffsets returns the end of a file less the digits of its cross-reference table and of the pointer to that.
func withoutOffsets(end []byte) []byte {
	objects, rest, _ := bytes.Cut(end, []byte("\nxref\n"))
	table, rest, _ := bytes.Cut(rest, []byte("trailer"))
	trailer, pointer, _ := bytes.Cut(rest, []byte("startxref\n"))
	entries := strconv.Itoa(len(table))
	return bytes.Join([][]byte{objects, []byte(entries), trailer, bytes.TrimLeft(pointer, "0123456789")}, nil)
}
