package booktest

import (
	"image"
	"image/png"
	"strings"
)

// PNG returns the file of a black picture.
func PNG(width, height int) string {
	var file strings.Builder
	if err := png.Encode(&file, image.NewGray(image.Rect(0, 0, width, height))); err != nil {
		panic(err)
	}
	return file.String()
}
