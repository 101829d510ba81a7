package search

import "context"

// pooledObserverCount is the number of observers in a pool, whose mean depends little on any one training run.
const pooledObserverCount = 20

// trainObserverPool returns observers that are trained independently on displays that cycle through scenes.
func (e Experiment) trainObserverPool(scenes ...Scene) []*Observer {
	observers := make([]*Observer, pooledObserverCount)
	for i := range observers {
		observers[i] = e.Observer.Train(e.Seed.DeriveSeed(trainingStream).DeriveSeed(i), scenes...)
	}
	return observers
}

// RunPooled is Run with the trials distributed among independently trained observers.
func (e Experiment) RunPooled(ctx context.Context) (Sweep, error) {
	return e.Test(ctx, nil, e.trainObserverPool(e.Scene)...)
}
