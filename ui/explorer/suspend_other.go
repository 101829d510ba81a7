//go:build !unix

package explorer

import tea "charm.land/bubbletea/v2"

// suspendProcess returns no command, because this platform has no job control.
func suspendProcess() tea.Cmd { return nil }
