package ident

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Portable returns a name that Windows allows for a file or a folder. It keeps devices such as CON and AUX
// for itself, whatever follows their first dot, so those get a "_".
func Portable(name string) string {
	stem, _, _ := strings.Cut(name, ".")
	device := strings.ToLower(strings.TrimRight(stem, " "))
	port, isPort := strings.CutPrefix(device, "com")
	if !isPort {
		port, isPort = strings.CutPrefix(device, "lpt")
	}
	isPort = isPort && len([]rune(port)) == 1 && strings.Contains("0123456789¹²³", port)
	if isPort || slices.Contains([]string{"con", "prn", "aux", "nul", "conin$", "conout$"}, device) {
		return stem + "_" + name[len(stem):]
	}
	return name
}

// Folded returns text that is the same for two names which Windows or macOS takes for one file.
func Folded(name string) string {
	return strings.ReplaceAll(strings.ToLower(strings.ToUpper(norm.NFD.String(name))), "ß", "ss")
}
