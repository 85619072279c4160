package cli

import (
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"time"

	"github.com/inconshreveable/mousetrap"
	"github.com/spf13/cobra"
	"github.com/tablec/tablec/compiler/internal/command/studio"
)

const fromDesktopFlag = "from-desktop"

// studioIfClicked returns the arguments that a double click stands for, or else those given.
func studioIfClicked(args []string, stdout io.Writer) []string {
	if stdout != os.Stdout || !wasDoubleClicked(args) {
		return args
	}
	return append([]string{"studio", "--" + fromDesktopFlag}, args...)
}

// wasDoubleClicked reports whether the program was started from the desktop, or by dropping a rulebook on it.
func wasDoubleClicked(args []string) bool {
	cobra.MousetrapHelpText = "" // or Windows would only be told that this is a tool for the command line
	if len(args) > 1 || len(args) == 1 && !filepath.IsAbs(args[0]) {
		return false
	}
	switch runtime.GOOS {
	case "windows":
		return mousetrap.StartedByExplorer()
	case "darwin": // the Finder has a new Terminal run it by its whole path
		home, _ := os.UserHomeDir()
		working, _ := os.Getwd()
		return os.Getenv("TERM_PROGRAM") == "Apple_Terminal" && filepath.IsAbs(os.Args[0]) && working == home
	}
	return os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY") != "" && os.Getenv("CI") == "" && !hasTerminal() && !isPipe(os.Stdout)
}

func hasTerminal() bool {
	terminal, err := os.Open("/dev/tty")
	if err == nil {
		terminal.Close()
	}
	return err == nil
}

// isPipe reports whether another program is reading the output.
func isPipe(output *os.File) bool {
	info, err := output.Stat()
	return err == nil && info.Mode()&fs.ModeNamedPipe != 0
}

// homeShelf returns the folder for the rulebooks of someone who has named none, and makes it if need be.
func homeShelf() (string, error) {
	home, err := os.UserHomeDir()
	if err != nil {
		return "", err
	}
	if documents := filepath.Join(home, "Documents"); exists(documents) {
		home = documents
	}
	folder := filepath.Join(home, "tablec rulebooks")
	return folder, os.MkdirAll(folder, 0o777)
}

func openInBrowser(address string) error {
	opener := exec.Command("xdg-open", address)
	switch runtime.GOOS {
	case "windows":
		opener = exec.Command("rundll32", "url.dll,FileProtocolHandler", address)
	case "darwin":
		opener = exec.Command("open", address)
	}
	if err := opener.Start(); err != nil {
		return err
	}
	go opener.Wait()
	return nil
}

// quitWhenForgotten stops a studio whose pages are long closed, since it may have no window of its own to close.
func quitWhenForgotten(running *studio.Studio, quit func()) {
	for running.Idle() < 2*time.Hour {
		time.Sleep(time.Minute)
	}
	quit()
}
