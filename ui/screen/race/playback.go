package race

import (
	"math"
	"time"

	"overlook/sim/study"
)

// trialPhase is the state of the race that is shown.
type trialPhase int

const (
	preparedPhase trialPhase = iota
	runningPhase             // its response is not in the log yet
	finishedPhase
)

const (
	frameInterval = 40 * time.Millisecond
	// leadTime is how long the display shows before the first event, in simulated ms.
	leadTime = 40
)

// prepareTrial drops the shown race. Playback goes on with a new one.
func (s *Screen) prepareTrial() {
	s.trialJob.Stop()
	s.race = s.log.Observer.PrepareRace(s.soa)
	s.phase = preparedPhase
	s.clock = -leadTime
	s.scheduleNextTrial()
}

// startTrial draws a race at soa, and animates it.
func (s *Screen) startTrial(soa float64) {
	s.finishTrial()
	s.race = s.log.Observer.RunRace(soa, s.rng)
	s.phase = runningPhase
	s.clock = -leadTime
	s.workspace.Schedule(&s.trialJob, frameInterval, s.advanceClock)
}

// computeEndTime returns the time at which the winner is encoded and the display no longer changes.
func (s *Screen) computeEndTime() float64 {
	endTime := s.race.Encodings[s.race.FindWinner()].FinishTime
	for _, encoding := range s.race.Encodings {
		endTime = max(endTime, encoding.EventTime)
		if s.event == study.Flicker {
			endTime = max(endTime, encoding.EventTime+study.FlickerDuration)
		}
	}
	return endTime
}

// advanceClock shows the next frame, at a tenth of real time unless the race would exceed maxFrameCount.
func (s *Screen) advanceClock() {
	const minTimeStep, maxFrameCount = 4, 80
	endTime := s.computeEndTime()
	s.clock += max(minTimeStep, endTime/maxFrameCount)
	if s.clock < endTime {
		s.workspace.Schedule(&s.trialJob, frameInterval, s.advanceClock)
		return
	}
	s.finishTrial()
	s.scheduleNextTrial()
}

// finishTrial skips to the end of a running race, and logs its response.
func (s *Screen) finishTrial() {
	if s.phase != runningPhase {
		return
	}
	s.trialJob.Stop()
	s.phase = finishedPhase
	s.clock = math.Inf(1)
	s.log.RecordRace(s.race)
}

func (s *Screen) togglePlayback() {
	if s.isPlaying {
		s.stopPlayback()
		return
	}
	s.isPlaying = true
	s.playTrials()
}

func (s *Screen) stopPlayback() {
	s.isPlaying = false
	s.trialJob.Stop()
	s.finishTrial()
}

// animatedTrialCount is the number of trials that playback animates before it runs batches.
const animatedTrialCount = 2

// playTrials runs trials at the paper's SOAs: animated at first, and then in growing batches.
func (s *Screen) playTrials() {
	const batchDivisor = 25
	soas := s.log.NewDesign().SOAs
	drawSOA := func() float64 { return soas[s.rng.IntN(len(soas))] }
	if s.log.TrialCount < animatedTrialCount {
		s.startTrial(drawSOA())
		return
	}
	s.finishTrial()
	for range 1 + s.log.TrialCount/batchDivisor {
		s.race = s.log.Observer.RunRace(drawSOA(), s.rng)
		s.phase = runningPhase
		s.finishTrial()
	}
	s.scheduleNextTrial()
}

// scheduleNextTrial continues playback, if that is on and the log is not full.
func (s *Screen) scheduleNextTrial() {
	const maxTrialCount, trialInterval, batchInterval = 20_000, 700 * time.Millisecond, 100 * time.Millisecond
	switch {
	case !s.isPlaying || s.log.TrialCount >= maxTrialCount:
		s.isPlaying = false
	case s.log.TrialCount <= animatedTrialCount:
		s.workspace.Schedule(&s.trialJob, trialInterval, s.playTrials)
	default:
		s.workspace.Schedule(&s.trialJob, batchInterval, s.playTrials)
	}
}
