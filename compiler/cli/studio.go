package cli

import (
	"context"
	"errors"
	"fmt"
	"math"
	"net"
	"net/http"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"github.com/tablec/tablec/compiler/internal/command/studio"
	"github.com/tablec/tablec/compiler/internal/read/load"
)

// usualPort is tried first. A browser keeps unsaved typing by address, so it can hand that to the next studio there.
const usualPort = 7420

func (a *app) studioCommand() *cobra.Command {
	var port int
	var noOpen, fromDesktop bool
	command := &cobra.Command{
		Use:   "studio [PATH]",
		Short: "Edit tables and print a screen, in your browser",
		Long: `Serve an editor on this computer alone, and open it in the browser. Each edit is saved as it is made.
PATH is a rulebook, or a folder to keep rulebooks in; the default is this folder.`,
		Example: `  tablec studio
  tablec studio my-game`,
		Args: takes(0, 1, "one rulebook or folder at most"),
		RunE: func(command *cobra.Command, args []string) error {
			options, err := a.studioOptions(args, fromDesktop)
			if err != nil {
				return err
			}
			listener, err := listen(port, command.Flags().Changed("port"))
			if err != nil {
				return err
			}
			return a.serveStudio(options, listener, !noOpen, fromDesktop)
		},
	}
	command.Flags().IntVar(&port, "port", usualPort, "the port on 127.0.0.1; 0 for any that is free")
	command.Flags().BoolVar(&noOpen, "no-open", false, "only print the address")
	command.Flags().BoolVar(&fromDesktop, fromDesktopFlag, false, "")
	command.Flags().MarkHidden(fromDesktopFlag)
	return command
}

func (a *app) studioOptions(args []string, fromDesktop bool) (options studio.Options, err error) {
	path := "."
	if len(args) > 0 {
		path = args[0]
	} else if fromDesktop {
		path, err = homeShelf()
		if err != nil {
			return options, err
		}
	}
	if load.IsBuiltin(path) {
		return options, fmt.Errorf("%s is inside tablec; run tablec studio, and pick it there to write house rules for it", path)
	}
	info, err := a.files.Stat(path)
	if err != nil {
		return options, err
	}
	folder := a.files.Canonical(path)
	switch {
	case !info.IsDir() && !load.IsTOML(path):
		return options, fmt.Errorf("%s is no rulebook (.toml); run tablec studio, and drop the file on its page", path)
	case !info.IsDir():
		folder, options.Opened = filepath.Dir(folder), filepath.Base(folder)
	case load.IsFolder(a.files, folder):
		options.Opened = "."
	}
	options.Disk, options.Folder = a.files, folder
	options.Save = func(path string, was, data []byte) error { return saveIn(folder, path, was, data) }
	return options, nil
}

func listen(port int, isChosen bool) (net.Listener, error) {
	if port < 0 || port > math.MaxUint16 {
		return nil, errors.New("--port is a number from 0 to 65535")
	}
	listener, err := net.ListenTCP("tcp4", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: port})
	switch {
	case err != nil && !isChosen:
		return listen(0, true)
	case err != nil:
		return nil, fmt.Errorf("port %d cannot be used (%v); name another, or leave out --port", port, errors.Unwrap(err))
	}
	return listener, nil
}

func (a *app) serveStudio(options studio.Options, listener net.Listener, opensBrowser, fromDesktop bool) error {
	defer listener.Close()
	ctx, quit := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer quit()
	options.Port, options.Quit = listener.Addr().(*net.TCPAddr).Port, quit
	handler, err := studio.New(options)
	if err != nil {
		return err
	}
	fmt.Fprintln(a.out, handler.Address())
	a.say("The studio is at that address, and saves your rules in %s\nTo stop it, press Ctrl+C or close this window.", options.Folder)
	if opensBrowser && openInBrowser(handler.Invitation()) != nil {
		a.say("No browser could be started; copy the address into one.")
	}
	if fromDesktop {
		go quitWhenForgotten(handler, quit)
	}
	server := &http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second, MaxHeaderBytes: 64 << 10}
	failure := make(chan error, 1)
	go func() { failure <- server.Serve(listener) }()
	select {
	case err := <-failure:
		return err
	case <-ctx.Done():
	}
	// A save in hand may finish. Slow odds need not.
	patience, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	server.Shutdown(patience)
	return nil
}
