package pdf_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"testing"

	"github.com/tablec/tablec/compiler/internal/base/style"
	"github.com/tablec/tablec/compiler/internal/sheet/doc"
	"github.com/tablec/tablec/compiler/internal/sheet/pdf"
)

// illustrated returns a document that has each kind of picture twice. Each is black in its top left quarter, as stored.
func illustrated(t *testing.T) *doc.Document {
	area := image.Rect(0, 0, 64, 32)
	kinds := []draw.Image{
		image.NewRGBA(area), image.NewGray(area), image.NewGray16(area), image.NewNRGBA(area), image.NewNRGBA64(area),
		image.NewPaletted(area, color.Palette{color.White, color.Black}), image.NewPaletted(area, color.Palette{color.Transparent, color.Black}),
	}
	d := workload(1)
	block := d.Sections[0].Blocks[0]
	for i, pixels := range kinds {
		if i < 3 {
			draw.Draw(pixels, area, image.White, image.Point{}, draw.Src)
		}
		draw.Draw(pixels, image.Rect(0, 0, 32, 16), image.Black, image.Point{}, draw.Src)
		var file bytes.Buffer
		if i == 0 {
			jpeg.Encode(&file, pixels, nil)
		} else {
			png.Encode(&file, pixels)
		}
		picture, err := style.ReadPicture(fmt.Sprint("p", i), file.Bytes())
		if err != nil {
			t.Fatal(err)
		}
		block.Intro = append(block.Intro, doc.Paragraph{Text: doc.Text{{Picture: picture}}})
		block.Table.Rows[i].Cells[1].Text = doc.Text{{Picture: picture}}
	}
	return d
}

func TestPicturesAreEmbeddedOnceAndInOneOrder(t *testing.T) {
	frames, first := write(t, illustrated(t))
	// Three have a mask beside them. The two greys and the two that have alpha may each be one picture once they are 8 bits deep.
	if count := bytes.Count(first, []byte("/Subtype /Image")); count < 6 || count > 10 {
		t.Errorf("%d images for 7 pictures", count)
	}
	for range 8 {
		if again, _ := pdf.Write(frames); !bytes.Equal(first, again) {
			t.Fatal("two runs differ")
		}
	}
}

func TestDamagedPixelsAreReported(t *testing.T) {
	frames, _ := write(t, illustrated(t))
	picture := frames.Pages[0].Pictures[3].Picture
	picture.Data[len(picture.Data)-30] ^= 0xFF
	_, err := pdf.Write(frames)
	if damage, ok := errors.AsType[*pdf.PictureError](err); !ok || damage.Picture != picture {
		t.Errorf("got %v", err)
	}
}
