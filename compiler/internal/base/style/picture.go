package style

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"image/jpeg"
	"image/png"
	"iter"
	"path"
	"strings"

	"github.com/tablec/tablec/compiler/internal/base/diag"
	"github.com/tablec/tablec/compiler/internal/base/ident"
)

// The limits of a picture. Decoding takes up to 8 bytes a pixel.
const (
	MaxPictureBytes = 32 << 20
	maxPixels       = 36_000_000
)

// PictureFormat is a kind of picture file, as its media type names it.
type PictureFormat string

// The formats.
const (
	PNG  PictureFormat = "png"
	JPEG PictureFormat = "jpeg"
)

// Picture is a PNG or JPEG file whose header has been read, but not its pixels.
type Picture struct {
	Name   string // for a copy of the file: safe on any system, and the same only for the same bytes
	Format PictureFormat
	Data   []byte
	Sum    [sha256.Size]byte // of Data
	// Width and Height are in pixels, as the picture is seen: after its Orientation is applied.
	Width, Height int
	Orientation   int // as in Exif, from 1 (as stored) to 8
	Origin        diag.Origin
}

// Why a file is no picture that can be printed. Each completes "the picture can't be printed: ".
var (
	ErrPictureFormat  = errors.New("not a PNG or JPEG")
	ErrPictureDamaged = errors.New("its file is damaged or cut short")
	ErrPictureHuge    = errors.New("it is too large")
)

// IsIcon reports whether the picture is small enough to stand among words.
func (p *Picture) IsIcon() bool {
	const tallest = 128
	return p.Height <= tallest && p.Width <= 2*tallest
}

// ReadPicture judges a file by its header, its checksums and its end, and decodes no pixel.
func ReadPicture(name string, data []byte) (*Picture, error) {
	if len(data) > MaxPictureBytes {
		return nil, fmt.Errorf("%w: its file is over the limit of 32 MiB", ErrPictureHuge)
	}
	p := &Picture{Data: data, Orientation: 1}
	var config image.Config
	var err error
	var whole bool
	switch {
	case bytes.HasPrefix(data, []byte("\x89PNG")):
		p.Format, whole = PNG, pngIsWhole(data)
		config, err = png.DecodeConfig(bytes.NewReader(data))
	case bytes.HasPrefix(data, []byte("\xFF\xD8\xFF")):
		var scans []byte
		p.Format = JPEG
		p.Orientation, scans = readJPEGHeader(data)
		whole = bytes.Contains(scans, []byte("\xFF\xD9"))
		config, err = jpeg.DecodeConfig(bytes.NewReader(data))
	case len(data) == 0:
		return nil, ErrPictureDamaged
	default:
		return nil, fmt.Errorf("it is %s%w", otherFormat(data), ErrPictureFormat)
	}
	p.Width, p.Height = config.Width, config.Height
	switch {
	case int64(p.Width)*int64(p.Height) > maxPixels:
		return nil, fmt.Errorf("%w: %d × %d pixels is over the limit of 36 million", ErrPictureHuge, p.Width, p.Height)
	case err != nil || !whole || p.Width == 0 || p.Height == 0:
		return nil, ErrPictureDamaged
	}
	const firstSideways = 5
	if p.Orientation >= firstSideways {
		p.Width, p.Height = p.Height, p.Width
	}
	p.Sum = sha256.Sum256(data)
	p.Name = copyName(name, p)
	return p, nil
}

func copyName(name string, p *Picture) string {
	const longest = 40
	stem := []rune(ident.Of(strings.TrimSuffix(path.Base(name), path.Ext(name))))
	extension := map[PictureFormat]string{PNG: "png", JPEG: "jpg"}[p.Format]
	return fmt.Sprintf("%s-%x.%s", string(stem[:min(len(stem), longest)]), p.Sum[:4], extension)
}

// IsCopyName reports whether a file's name could be the Name of a Picture.
func IsCopyName(file string) bool {
	extension := path.Ext(file)
	sum, err := hex.DecodeString(strings.TrimSuffix(file[strings.LastIndexByte(file, '-')+1:], extension))
	return (extension == ".png" || extension == ".jpg") && strings.Contains(file, "-") && err == nil && len(sum) == 4
}

// otherFormat names a format that people often have, as in "a GIF, ".
func otherFormat(data []byte) string {
	head := string(data[:min(len(data), 512)])
	for _, known := range [][2]string{{"GIF8", "a GIF"}, {"WEBP", "a WebP"}, {"<svg", "an SVG drawing"}, {"%PDF", "a PDF"}, {"ftyp", "a HEIC or AVIF"}} {
		if strings.Contains(head, known[0]) {
			return known[1] + ", "
		}
	}
	return ""
}

// Chunks yields the type of each chunk of a PNG file, and all its bytes, as far as the file is whole.
func Chunks(file []byte) iter.Seq2[string, []byte] {
	const signature, framing = 8, 12
	return func(yield func(string, []byte) bool) {
		for rest := file[min(signature, len(file)):]; len(rest) >= framing; {
			size := framing + int64(binary.BigEndian.Uint32(rest))
			if size > int64(len(rest)) || !yield(string(rest[4:8]), rest[:size]) {
				return
			}
			rest = rest[size:]
		}
	}
}

func pngIsWhole(file []byte) bool {
	for kind, chunk := range Chunks(file) {
		end := len(chunk) - 4
		if crc32.ChecksumIEEE(chunk[4:end]) != binary.BigEndian.Uint32(chunk[end:]) {
			return false
		}
		if kind == "IEND" {
			return true
		}
	}
	return false
}

// readJPEGHeader walks the segments before the pixels. It returns the Exif orientation, and the rest of the file.
func readJPEGHeader(data []byte) (orientation int, scans []byte) {
	const exif, startOfScan = 0xE1, 0xDA
	orientation, data = 1, data[2:]
	for len(data) >= 4 && data[0] == 0xFF && data[1] != startOfScan && data[1] != 0xFF {
		end := min(max(2+int(binary.BigEndian.Uint16(data[2:])), 4), len(data))
		if tiff, ok := bytes.CutPrefix(data[4:end], []byte("Exif\x00\x00")); ok && data[1] == exif {
			orientation = exifOrientation(tiff)
		}
		data = data[end:]
	}
	return orientation, data
}

// exifOrientation finds in the first directory of a TIFF block which way up a camera was held.
func exifOrientation(tiff []byte) int {
	const tag, entrySize, valueAt = 0x0112, 12, 8
	if len(tiff) < 8 {
		return 1
	}
	var order binary.ByteOrder = binary.BigEndian
	if tiff[0] == 'I' {
		order = binary.LittleEndian
	}
	directory := tiff[min(int64(order.Uint32(tiff[4:])), int64(len(tiff)-2)):]
	entries := directory[2:]
	for left := order.Uint16(directory); left > 0 && len(entries) >= entrySize; left-- {
		if value := int(order.Uint16(entries[valueAt:])); order.Uint16(entries) == tag && 1 <= value && value <= 8 {
			return value
		}
		entries = entries[entrySize:]
	}
	return 1
}
