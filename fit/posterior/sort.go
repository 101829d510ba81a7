package posterior

import (
	"cmp"
	"math"
	"slices"
)

// indexedValue is a draw with its index among the unsorted draws.
type indexedValue struct {
	value float64
	index int
}

// The three digits of a 32-bit sort key.
const (
	digitBitCount = 11
	digitMask     = 1<<digitBitCount - 1
)

// sorter implements a radix sort of draws, which is much faster than a comparison sort.
type sorter struct {
	keys, scratch []uint64
	sorted        []indexedValue
}

// sort returns the values in ascending order. The next call overwrites the result.
func (s *sorter) sort(values []float64) []indexedValue {
	n := len(values)
	s.keys = resize(s.keys, n)
	s.scratch = resize(s.scratch, n)
	s.sorted = resize(s.sorted, n)
	// A key's high word is an order-preserving transform of the value's float32 bits; its low word is the index.
	var offsetsByPass [3][digitMask + 1]int32
	for i, value := range values {
		key := math.Float32bits(float32(value))
		key ^= uint32(int32(key)>>31) | 1<<31
		s.keys[i] = uint64(key)<<32 | uint64(i)
		offsetsByPass[0][key&digitMask]++
		offsetsByPass[1][key>>digitBitCount&digitMask]++
		offsetsByPass[2][key>>(2*digitBitCount)]++
	}
	for pass := range offsetsByPass {
		offsets := &offsetsByPass[pass]
		var total int32
		for digit, count := range offsets {
			offsets[digit] = total
			total += count
		}
		shift := uint(32+digitBitCount*pass) % 64 // the modulus lets the compiler omit a range check
		scratch := s.scratch
		for _, key := range s.keys {
			digit := key >> shift & digitMask
			scratch[offsets[digit]] = key
			offsets[digit]++
		}
		s.keys, s.scratch = s.scratch, s.keys
	}
	for i, key := range s.keys {
		s.sorted[i] = indexedValue{values[uint32(key)], int(uint32(key))}
	}
	// Values that round to the same float32 may still be out of order.
	for i := 1; i < n; i++ {
		if s.sorted[i].value < s.sorted[i-1].value {
			first := i
			key := s.keys[i] >> 32
			for first > 0 && s.keys[first-1]>>32 == key {
				first--
			}
			for i+1 < n && s.keys[i+1]>>32 == key {
				i++
			}
			slices.SortFunc(s.sorted[first:i+1], func(a, b indexedValue) int { return cmp.Compare(a.value, b.value) })
		}
	}
	return s.sorted
}

func resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }
