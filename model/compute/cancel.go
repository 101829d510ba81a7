package compute

import "context"

// RunUntilCanceled returns the result of task, or the error of ctx as soon as ctx is canceled. The task then
// continues on its own goroutine and its result is discarded, so it must not use state that the caller still needs.
func RunUntilCanceled[T any](ctx context.Context, task func() (T, error)) (T, error) {
	var result, zero T
	done := make(chan error, 1)
	go func() {
		// ParallelFor converts a panic to an error, and does not start a task that is already canceled.
		done <- ParallelFor(ctx, 1, nil, func(int) (err error) {
			result, err = task()
			return err
		})
	}()
	select {
	case err := <-done:
		return result, err
	case <-ctx.Done():
		return zero, ctx.Err()
	}
}

// CallUntilCanceled is RunUntilCanceled for a task without a result.
func CallUntilCanceled(ctx context.Context, task func() error) error {
	_, err := RunUntilCanceled(ctx, func() (struct{}, error) { return struct{}{}, task() })
	return err
}
