package cli_test

import (
	"bytes"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// A file manager starts a program with a display, but with no terminal.
func TestADoubleClickOpensTheStudio(t *testing.T) {
	home := t.TempDir()
	invitation := filepath.Join(home, "invitation")
	os.WriteFile(filepath.Join(home, "xdg-open"), []byte("#!/bin/sh\necho \"$1\" >\"$HOME/invitation\"\n"), 0o777)
	clicked := func() *exec.Cmd {
		command := exec.CommandContext(t.Context(), "tablec")
		command.Env, command.SysProcAttr = []string{"HOME=" + home, "PATH=" + home, "DISPLAY=:0"}, &syscall.SysProcAttr{Setsid: true}
		return command
	}
	if help, _ := clicked().Output(); !strings.Contains(string(help), "Usage:") {
		t.Errorf("a program that reads its output gets %q", help)
	}

	studio := clicked()
	if err := studio.Start(); err != nil {
		t.Fatal(err)
	}
	var address []byte
	for tries := 0; !bytes.HasSuffix(address, []byte("\n")) && tries < 3000; tries++ {
		time.Sleep(20 * time.Millisecond)
		address, _ = os.ReadFile(invitation)
	}
	page, err := http.Get(strings.TrimSpace(string(address)))
	if err != nil || page.StatusCode != http.StatusOK || page.Request.URL.Hostname() != "127.0.0.1" {
		t.Fatal(page, err)
	}
	page.Body.Close()
	quit, _ := http.NewRequest("POST", page.Request.URL.String()+"api/quit", strings.NewReader("{}"))
	quit.Header.Set("Origin", "http://"+quit.Host)
	if _, err := http.DefaultClient.Do(quit); err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat(filepath.Join(home, "tablec rulebooks")); err != nil || studio.Wait() != nil {
		t.Errorf("it ended with %v; its folder: %v", studio.ProcessState, err)
	}
}
