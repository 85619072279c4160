package main

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"os/exec"
	"os/signal"
	"regexp"
	"runtime"
	"strconv"
	"syscall"
)

// stderrVariable tells a supervised run which descriptor is the user's standard error. Its own takes only a crash.
const stderrVariable = "TABLEC_SUPERVISED_STDERR"

// withinMemory calls run. Go cannot recover from running out of memory, so under a cap (ulimit -v)
// the call is made in a child process, whose crash becomes a short error.
func withinMemory(run func(stderr *os.File) int) int {
	if descriptor, err := strconv.Atoi(os.Getenv(stderrVariable)); err == nil {
		return run(os.NewFile(uintptr(descriptor), os.Stderr.Name()))
	}
	var allowed syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_AS, &allowed); err != nil || allowed.Cur == math.MaxUint64 {
		return run(os.Stderr)
	}
	ended, crash, err := supervise()
	if err != nil {
		return run(os.Stderr)
	}
	if regexp.MustCompile(`out of memory|cannot allocate memory|pthread_create failed|failed to create new OS thread`).Match(crash) {
		fmt.Fprintf(os.Stderr, "tablec: error: this needs more memory than the %.1f GB that it is allowed [limit]\n", float64(allowed.Cur)/1e9)
		fmt.Fprintln(os.Stderr, "  hint: split the rulebook into smaller ones, or raise the cap (ulimit -v)")
		return 1
	}
	os.Stderr.Write(crash)
	if ended.Signaled() {
		return 128 + int(ended.Signal())
	}
	return ended.ExitStatus()
}

// supervise runs this program again, to its end. An error means that it did not start.
func supervise() (ended syscall.WaitStatus, crash []byte, err error) {
	stderr, err := syscall.Dup(syscall.Stderr)
	if err != nil {
		return 0, nil, err
	}
	defer syscall.Close(stderr)
	var crashed bytes.Buffer
	child := exec.Command("/proc/self/exe")
	child.Args, child.Env = os.Args, append(os.Environ(), fmt.Sprint(stderrVariable, "=", stderr))
	child.Stdin, child.Stdout, child.Stderr = os.Stdin, os.Stdout, &crashed
	// The child dies with the thread that starts it, and so with a parent that is killed.
	runtime.LockOSThread()
	child.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}

	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	defer signal.Stop(signals)
	if err := child.Start(); err != nil {
		return 0, nil, err
	}
	go func() {
		for received := range signals {
			child.Process.Signal(received)
		}
	}()
	child.Wait() // the state says how it ended
	return child.ProcessState.Sys().(syscall.WaitStatus), crashed.Bytes(), nil
}
