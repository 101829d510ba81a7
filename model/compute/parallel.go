package compute

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Progress is a callback that receives the completed and total units of work. It is called from
// several goroutines, and may be nil.
type Progress func(done, total int)

// Report calls p unless it is nil.
func (p Progress) Report(done, total int) {
	if p != nil {
		p(done, total)
	}
}

// Subtask returns the callback for the subtask at index, out of subtaskCount subtasks of equal weight.
func (p Progress) Subtask(index, subtaskCount int) Progress {
	const unitsPerSubtask = 1000
	return func(done, total int) {
		p.Report(index*unitsPerSubtask+done*unitsPerSubtask/total, subtaskCount*unitsPerSubtask)
	}
}

// ParallelFor calls work(i) for every i in [0, count), on up to GOMAXPROCS goroutines. It stops at the
// first error, or when ctx is canceled.
func ParallelFor(ctx context.Context, count int, progress Progress, work func(i int) error) error {
	return ParallelForWithScratch(ctx, count, progress, func(_ *struct{}, i int) error { return work(i) })
}

// ParallelForWithScratch is ParallelFor for work that reuses memory: each goroutine owns one Scratch.
func ParallelForWithScratch[Scratch any](
	ctx context.Context, count int, progress Progress, work func(scratch *Scratch, i int) error,
) error {
	group, ctx := errgroup.WithContext(ctx)
	var nextIndex, doneCount atomic.Int64
	for range min(count, runtime.GOMAXPROCS(0)) {
		group.Go(func() (err error) {
			// An unrecovered panic on this goroutine would exit the process with the terminal in raw mode.
			defer func() {
				cause := recover()
				if cause != nil {
					err = fmt.Errorf("internal error: %v\n%s", cause, debug.Stack())
				}
			}()
			var scratch Scratch
			for {
				i := int(nextIndex.Add(1)) - 1
				if i >= count {
					return nil
				}
				if err := ctx.Err(); err != nil {
					return err
				}
				err := work(&scratch, i)
				if err != nil {
					return err
				}
				completed := doneCount.Add(1)
				progress.Report(int(completed), count)
			}
		})
	}
	return group.Wait()
}
