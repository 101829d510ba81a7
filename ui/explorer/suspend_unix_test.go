//go:build unix

package explorer

import (
	"context"
	"os"
	"os/exec"
	"syscall"
	"testing"
	"time"
)

// The test runs itself in a new session, whose process group is orphaned and so has no job control.
func TestCtrlZWithoutJobControlKeepsRunning(t *testing.T) {
	const childVariable, timeout = "OVERLOOK_TEST_NEW_SESSION", 30 * time.Second
	if os.Getenv(childVariable) != "" {
		const ctrlZ, unboundKey = "\x1a", "~"
		terminal := startTerminal(t, newDefaultConfig(), 100, 30)
		terminal.pressKeys(ctrlZ)
		// A read from the test's pipe cannot be canceled, so the reader from before the suspension discards a key.
		time.Sleep(time.Second)
		terminal.pressKeys(unboundKey, "?")
		terminal.waitForText("Help: Explore")
		return
	}
	ctx, cancel := context.WithTimeout(t.Context(), timeout)
	defer cancel()
	child := exec.CommandContext(ctx, os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), childVariable+"=1")
	child.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	log, err := child.CombinedOutput()
	if err != nil {
		t.Errorf("the explorer did not respond after Ctrl+Z: %v\n%s", err, log)
	}
}
