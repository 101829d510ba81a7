package fit

// Trajectory is the path of one transition through one condition's population means.
type Trajectory struct {
	// Means holds each parameter's mean, at the start and after each leapfrog step.
	Means                   [][]float64
	IsAccepted, IsDivergent bool
}

// TraceTrajectories returns each chain's latest trajectory. It returns none before the first step,
// and just after warm-up has changed the coordinates.
func (r *Run) TraceTrajectories(conditionIndex int) []Trajectory {
	density := r.target.NewDensity()
	trajectories := make([]Trajectory, len(r.recorders))
	for chainIndex := range trajectories {
		trajectory := &trajectories[chainIndex]
		transition, exists := r.sampler.ReplayTrajectory(chainIndex, density, func() {
			means := make([]float64, len(r.model.Parameters))
			for d := range means {
				means[d], _ = density.Population(d, conditionIndex).ComputeMoments()
			}
			trajectory.Means = append(trajectory.Means, means)
		})
		if !exists {
			return nil
		}
		trajectory.IsAccepted = transition.IsAccepted
		trajectory.IsDivergent = transition.IsDivergent
	}
	return trajectories
}
