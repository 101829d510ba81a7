package study

// Event is the change of a stimulus whose time is judged. Its value is the index, in Experiments,
// of the first experiment that uses it.
type Event int

// The events.
const (
	Onset Event = iota
	Offset
	Flicker

	EventCount = iota
)

// FlickerDuration is the time in ms for which a flickering stimulus is absent.
const FlickerDuration = 80

// IsVisible reports whether a stimulus is shown elapsedTime ms after its event. elapsedTime may be negative.
func (e Event) IsVisible(elapsedTime float64) bool {
	switch e {
	case Onset:
		return elapsedTime >= 0
	case Offset:
		return elapsedTime < 0
	default:
		return elapsedTime < 0 || elapsedTime >= FlickerDuration
	}
}

// FindPublishedWeight returns the paper's estimate of a salient probe's weight with this event.
func (e Event) FindPublishedWeight() float64 {
	const (
		salientIndex = 1
		weightIndex  = 0
	)
	return Experiments()[e].Populations[salientIndex].Moments[weightIndex].Mean
}
