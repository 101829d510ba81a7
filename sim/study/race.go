package study

import (
	"math"
	"math/rand/v2"

	"overlook/model/dataset"
	"overlook/model/psychometric"
)

// Stimulus is the index of one of the two stimuli whose order is judged.
type Stimulus int

// The stimuli.
const (
	Probe Stimulus = iota
	Reference

	StimulusCount = iota
)

func (s Stimulus) String() string { return [StimulusCount]string{"probe", "reference"}[s] }

// RaceObserver is one TVA observer without lapses. Its encoding times are exponential, with the
// rates C·w for the probe and C·(1 − w) for the reference.
type RaceObserver struct {
	Weight   float64 // w, in (0, 1)
	Capacity float64 // C, in Hz; positive
	Latency  float64 // τ, in ms: t₀(probe) − t₀(reference)
	Window   float64 // δ, in ms: the order of encodings less than δ apart is guessed; not negative
}

// ComputeRates returns the processing rate of each stimulus, in Hz.
func (o RaceObserver) ComputeRates() [StimulusCount]float64 {
	return [StimulusCount]float64{Probe: o.Capacity * o.Weight, Reference: o.Capacity * (1 - o.Weight)}
}

// NewPopulation returns a population of copies of the observer. Its model has only the modifiers that are not zero.
func (o RaceObserver) NewPopulation(name string) Population {
	var modifiers psychometric.Modifiers
	moments := []Moments{{Mean: o.Weight}, {Mean: o.Capacity}}
	if o.Latency != 0 {
		modifiers[psychometric.Latency] = true
		moments = append(moments, Moments{Mean: o.Latency})
	}
	if o.Window != 0 {
		modifiers[psychometric.Window] = true
		moments = append(moments, Moments{Mean: o.Window})
	}
	return Population{Name: name, Model: newModel(psychometric.TVA(), modifiers), Moments: moments}
}

// PredictProbeFirst returns the probability of the response "probe first" at ascending SOAs.
func (o RaceObserver) PredictProbeFirst(soas ...float64) []float64 {
	population := o.NewPopulation("")
	var values, probabilities []float64
	for _, moments := range population.Moments {
		values = append(values, moments.Mean)
	}
	for _, prediction := range population.Model.Predict(values, soas) {
		probabilities = append(probabilities, prediction[dataset.ProbeFirst])
	}
	return probabilities
}

// Encoding holds one stimulus's times in a race, in ms from the earlier of the two events.
type Encoding struct {
	EventTime  float64 // of the onset, offset or flicker
	StartTime  float64 // EventTime plus the stimulus's part of the latency
	FinishTime float64 // +Inf in a race that has not been run
}

// ComputeProgress returns the elapsed fraction of the encoding at a time, from 0 to 1.
func (e Encoding) ComputeProgress(time float64) float64 {
	if time >= e.FinishTime {
		return 1
	}
	return max(0, time-e.StartTime) / (e.FinishTime - e.StartTime)
}

// Race is one trial of TVA.
type Race struct {
	SOA       float64
	Encodings [StimulusCount]Encoding
	Response  Stimulus // the one that is judged first
	IsGuess   bool     // the finish times are within the observer's window
}

// PrepareRace returns a race that has not been run.
func (o RaceObserver) PrepareRace(soa float64) Race {
	newEncoding := func(eventTime, latency float64) Encoding {
		return Encoding{EventTime: eventTime, StartTime: eventTime + latency, FinishTime: math.Inf(1)}
	}
	return Race{SOA: soa, Encodings: [StimulusCount]Encoding{
		Probe:     newEncoding(max(0, soa), max(0, o.Latency)),
		Reference: newEncoding(max(0, -soa), max(0, -o.Latency)),
	}}
}

// RunRace draws the finish times and the response of one trial.
func (o RaceObserver) RunRace(soa float64, rng *rand.Rand) Race {
	const millisecondsPerSecond = 1000
	race := o.PrepareRace(soa)
	for stimulus, rate := range o.ComputeRates() {
		encoding := &race.Encodings[stimulus]
		encoding.FinishTime = encoding.StartTime + millisecondsPerSecond*rng.ExpFloat64()/rate
	}
	race.Response = race.FindWinner()
	race.IsGuess = race.ComputeMargin() < o.Window
	if race.IsGuess {
		race.Response = Stimulus(rng.IntN(StimulusCount))
	}
	return race
}

// FindWinner returns the stimulus that is encoded first.
func (r Race) FindWinner() Stimulus {
	if r.Encodings[Probe].FinishTime < r.Encodings[Reference].FinishTime {
		return Probe
	}
	return Reference
}

// ComputeMargin returns the absolute difference of the finish times, in ms.
func (r Race) ComputeMargin() float64 {
	return math.Abs(r.Encodings[Probe].FinishTime - r.Encodings[Reference].FinishTime)
}
