package pdf

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"slices"

	"github.com/jung-kurt/gofpdf"

	"github.com/tablec/tablec/compiler/internal/base/style"
	"github.com/tablec/tablec/compiler/internal/sheet/frame"
)

// PictureError is damage to a picture that only shows when its pixels are read.
type PictureError struct{ Picture *style.Picture }

func (e *PictureError) Error() string {
	return fmt.Sprintf("%s: %v", e.Picture.Name, style.ErrPictureDamaged)
}

// embedPictures hands the library each picture once, under its Name.
func embedPictures(out *gofpdf.Fpdf, f *frame.Document) error {
	embedded := map[string]bool{}
	for _, page := range f.Pages {
		for _, placed := range page.Pictures {
			picture := placed.Picture
			if embedded[picture.Name] {
				continue
			}
			data, format, err := embeddable(picture)
			if err != nil {
				return &PictureError{picture}
			}
			info := out.RegisterImageOptionsReader(picture.Name, gofpdf.ImageOptions{ImageType: string(format)}, bytes.NewReader(data))
			if info == nil || out.Err() {
				return &PictureError{picture}
			}
			if err := rank(info, len(embedded)); err != nil {
				return err
			}
			embedded[picture.Name] = true
		}
	}
	return nil
}

// embeddable returns a picture as a file that the library reads rightly. It trusts every byte of a PNG, and knows
// neither 16 bits, interlacing nor most transparent palettes.
func embeddable(p *style.Picture) ([]byte, style.PictureFormat, error) {
	decode := png.Decode
	if p.Format == style.JPEG {
		config, err := jpeg.DecodeConfig(bytes.NewReader(p.Data))
		if err != nil || config.ColorModel != color.RGBAModel {
			return p.Data, style.JPEG, err
		}
		decode = jpeg.Decode
	}
	pixels, err := decode(bytes.NewReader(p.Data))
	if err != nil {
		return nil, "", err
	}
	if bare := barePNG(p); bare != nil {
		return bare, style.PNG, nil
	}
	plain := image.NewNRGBA(pixels.Bounds())
	draw.Draw(plain, plain.Bounds(), pixels, pixels.Bounds().Min, draw.Src)
	var file bytes.Buffer
	err = png.Encode(&file, plain)
	return file.Bytes(), style.PNG, err
}

// barePNG returns only the chunks that hold a picture's pixels, or nil if the library could not take them as they are.
func barePNG(p *style.Picture) []byte {
	const signature, depthAt, interlaceAt, emptyChunk = 8, 24, 28, 12
	if p.Format != style.PNG || p.Data[depthAt] > 8 || p.Data[interlaceAt] != 0 {
		return nil
	}
	bare := slices.Clone(p.Data[:signature])
	for kind, chunk := range style.Chunks(p.Data) {
		switch {
		case kind == "tRNS":
			return nil
		case kind == "IEND":
			return append(bare, chunk...)
		case len(chunk) > emptyChunk && (kind == "IHDR" || kind == "PLTE" || kind == "IDAT"):
			bare = append(bare, chunk...)
		}
	}
	return nil
}

// rank adds less than a pixel to the width that the library holds, and drops when it writes. It sorts pictures by width,
// and would leave those of one width in the order of a map, which differs from run to run.
func rank(info *gofpdf.ImageInfoType, position int) error {
	encoded, err := info.GobEncode()
	if err != nil {
		return err
	}
	var data, mask, palette []byte
	var object, bits int
	var width, height, scale, dpi float64
	var space, filter, parameters string
	var transparent []int
	fields := []any{&data, &mask, &object, &width, &height, &space, &palette, &bits, &filter, &parameters, &transparent, &scale, &dpi}
	var changed bytes.Buffer
	decoder, encoder := gob.NewDecoder(bytes.NewReader(encoded)), gob.NewEncoder(&changed)
	for _, field := range fields {
		if err := decoder.Decode(field); err != nil {
			return err
		}
		if field == &width {
			width += float64(position) / (1 << 24)
		}
		if err := encoder.Encode(field); err != nil {
			return err
		}
	}
	return info.GobDecode(changed.Bytes())
}

// picture paints a picture the way up that its camera was held.
func (p *painter) picture(placed frame.Picture) {
	// For each Exif orientation: where the stored picture's x and y axes point, and which corner they start from.
	turn := [...][6]float64{
		1: {1, 0, 0, 1, 0, 0}, 2: {-1, 0, 0, 1, 1, 0}, 3: {-1, 0, 0, -1, 1, 1}, 4: {1, 0, 0, -1, 0, 1},
		5: {0, -1, -1, 0, 1, 1}, 6: {0, -1, 1, 0, 0, 1}, 7: {0, 1, 1, 0, 0, 0}, 8: {0, 1, -1, 0, 1, 0},
	}[placed.Picture.Orientation]
	w, h := placed.W.Points(), placed.H.Points()
	p.out.TransformBegin()
	p.out.Transform(gofpdf.TransformMatrix{
		A: turn[0] * w, B: turn[1] * h, C: turn[2] * w, D: turn[3] * h,
		E: (placed.X + frame.Length(turn[4])*placed.W).Points(), F: (p.height - placed.Bottom() + frame.Length(turn[5])*placed.H).Points(),
	})
	p.out.ImageOptions(placed.Picture.Name, 0, p.height.Points()-1, 1, 1, false, gofpdf.ImageOptions{}, 0, "")
	p.out.TransformEnd()
}
