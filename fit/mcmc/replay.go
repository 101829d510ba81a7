package mcmc

// trajectoryRecord is what replaying a chain's latest trajectory needs, beside the chain's noise.
type trajectoryRecord struct {
	Transition
	stepSize float64
	isValid  bool // false before the first step, and after a change of coordinates
}

// ReplayTrajectory integrates a chain's latest trajectory again with density, and calls visit at
// its start and after each leapfrog step. It returns the transition, and reports whether there is
// one to replay. The chain is not changed.
func (s *Sampler[D]) ReplayTrajectory(chainIndex int, density D, visit func()) (Transition, bool) {
	original := s.chains[chainIndex]
	record := original.latest
	if !record.isValid {
		return Transition{}, false
	}
	dimension := len(original.noise)
	replica := chain{
		density:  density,
		current:  newState(dimension),
		proposal: newState(dimension),
		momentum: make([]float64, dimension),
	}
	copy(replica.current.position, original.current.position)
	if record.IsAccepted { // which swapped the start with the proposal
		copy(replica.current.position, original.proposal.position)
	}
	replica.current.evaluate(density)
	s.settings.metric.transformNoise(original.noise, replica.momentum)
	visit()
	for range record.LeapfrogStepCount {
		isInSupport := replica.integrate(s.settings.metric, record.stepSize, 1)
		if !isInSupport {
			break
		}
		replica.current, replica.proposal = replica.proposal, replica.current
		visit()
	}
	return record.Transition, true
}
