//go:build unix

package explorer

import (
	"io"
	"syscall"
	"time"

	tea "charm.land/bubbletea/v2"
)

// suspendProcess stops the process group with the terminal restored. tea.Suspend cannot be used: it waits for
// SIGCONT, which never arrives without job control, where the kernel discards SIGTSTP.
func suspendProcess() tea.Cmd { return tea.Exec(suspendCommand{}, nil) }

// suspendCommand is a tea.ExecCommand that sends SIGTSTP to the process group.
type suspendCommand struct{}

func (suspendCommand) Run() error {
	// Signal delivery is asynchronous, and the terminal must not return to raw mode before the process stops.
	const deliveryTimeout = 200 * time.Millisecond
	const ownProcessGroup = 0
	err := syscall.Kill(ownProcessGroup, syscall.SIGTSTP)
	time.Sleep(deliveryTimeout)
	return err
}

func (suspendCommand) SetStdin(io.Reader)  {}
func (suspendCommand) SetStdout(io.Writer) {}
func (suspendCommand) SetStderr(io.Writer) {}
