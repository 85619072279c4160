package style

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"image/jpeg"
	"image/png"
	"slices"
	"strings"
	"testing"
)

func samples() (asPNG, asJPEG []byte) {
	var p, j bytes.Buffer
	pixels := image.NewGray(image.Rect(0, 0, 30, 20))
	png.Encode(&p, pixels)
	jpeg.Encode(&j, pixels, nil)
	return p.Bytes(), j.Bytes()
}

func TestAFileCutShortIsRefused(t *testing.T) {
	asPNG, asJPEG := samples()
	for _, file := range [][]byte{asPNG, asJPEG} {
		if p, err := ReadPicture("maps/Big Hex.dat", file); err != nil || p.Width != 30 || p.Height != 20 || !strings.HasPrefix(p.Name, "big_hex-") {
			t.Fatalf("%+v, %v", p, err)
		}
		for size := range len(file) {
			if _, err := ReadPicture("a", file[:size]); err == nil {
				t.Fatalf("%d of %d bytes pass", size, len(file))
			}
		}
	}
}

func TestWhatIsWrongIsNamed(t *testing.T) {
	asPNG, _ := samples()
	huge, flipped := slices.Clone(asPNG), slices.Clone(asPNG)
	copy(huge[16:], "\x00\x01\x00\x00\x00\x01\x00\x00")
	binary.BigEndian.PutUint32(huge[29:], crc32.ChecksumIEEE(huge[12:29]))
	flipped[len(flipped)-20] ^= 1
	for file, want := range map[string]error{string(huge): ErrPictureHuge, string(flipped): ErrPictureDamaged, "GIF89a": ErrPictureFormat} {
		if _, err := ReadPicture("a.png", []byte(file)); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}

func TestAPhotographTakenSidewaysIsUpright(t *testing.T) {
	_, asJPEG := samples()
	exif := "\xFF\xE1\x00\x1E" + "Exif\x00\x00" + "MM\x00\x2A\x00\x00\x00\x08" + "\x00\x01" + "\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00"
	p, err := ReadPicture("a.jpg", slices.Concat(asJPEG[:2], []byte(exif), asJPEG[2:]))
	if err != nil || p.Orientation != 6 || p.Width != 20 || p.Height != 30 {
		t.Errorf("%+v, %v", p, err)
	}
}
