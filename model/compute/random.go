package compute

import "math/rand/v2"

// Seed identifies a random stream. Parallel work derives one seed per task, so that scheduling
// cannot change a result.
type Seed uint64

// The stream indices of the two words of a generator's state.
const (
	highStateStream = -2
	lowStateStream  = -3
)

// DeriveSeed returns the seed of the child stream at index, by SplitMix64 (Steele, Lea and Flood 2014).
func (s Seed) DeriveSeed(index int) Seed {
	z := uint64(s)*0xd1342543de82ef95 + uint64(index+1)*0x9e3779b97f4a7c15
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return Seed(z ^ z>>31)
}

// Rand returns a new generator at the start of the stream that s identifies.
func (s Seed) Rand() *rand.Rand {
	// Padding the 16-byte state to 128 bytes prevents false sharing of cache lines between cores.
	padded := new(struct {
		rand.PCG
		_ [112]byte
	})
	padded.Seed(uint64(s.DeriveSeed(highStateStream)), uint64(s.DeriveSeed(lowStateStream)))
	return rand.New(&padded.PCG)
}
