package workspace

import (
	"context"
	"time"

	tea "charm.land/bubbletea/v2"
)

// Job tracks at most one background task. Starting another cancels the running task's context and
// increments the generation, so that its JobResult is discarded.
type Job struct {
	cancel     context.CancelFunc // nil when idle
	generation int
}

// IsRunning reports whether a task is waiting, working, or about to be applied.
func (j *Job) IsRunning() bool { return j.cancel != nil }

// Stop cancels the task, if there is one.
func (j *Job) Stop() {
	j.generation++
	if j.IsRunning() {
		j.cancel()
		j.cancel = nil
	}
}

// Task runs off the update loop, so it must not touch shared state. It returns a function that the
// update loop then calls, unless there is an error.
type Task func(ctx context.Context) (apply func(), err error)

// JobResult is the message that a finished task sends to the update loop.
type JobResult struct {
	job        *Job
	generation int
	apply      func()
	err        error
}

// StartJob runs task after a delay.
func (w *Workspace) StartJob(job *Job, delay time.Duration, task Task) {
	job.Stop()
	ctx, cancel := context.WithCancel(w.ctx)
	job.cancel = cancel
	result := JobResult{job: job, generation: job.generation}
	w.QueueCommand(func() tea.Msg {
		select {
		case <-time.After(delay):
			result.apply, result.err = task(ctx)
		case <-ctx.Done():
		}
		if ctx.Err() != nil {
			return nil
		}
		return result
	})
}

// Schedule has the update loop call apply after a delay.
func (w *Workspace) Schedule(job *Job, delay time.Duration, apply func()) {
	w.StartJob(job, delay, func(context.Context) (func(), error) { return apply, nil })
}

// FinishJob applies a result, or shows its error, unless the job has been stopped or restarted since.
func (w *Workspace) FinishJob(result JobResult) {
	if result.generation != result.job.generation {
		return
	}
	result.job.Stop()
	if result.err != nil {
		w.showError(result.err)
		return
	}
	result.apply()
}

// QueueCommand has Bubble Tea run a command after the present update.
func (w *Workspace) QueueCommand(command tea.Cmd) { w.commands = append(w.commands, command) }

// TakeCommands returns the queued commands, and empties the queue.
func (w *Workspace) TakeCommands() tea.Cmd {
	batch := tea.Batch(w.commands...)
	w.commands = nil
	return batch
}
