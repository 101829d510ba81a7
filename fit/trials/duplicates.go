package trials

import (
	"hash/maphash"
	"math/bits"
)

const (
	hashMultiplier = 0x100000001b3 // the 64-bit FNV prime
	// Shorter sequences of rows may be equal by coincidence.
	minDuplicateTrialRowCount = 32
	minDuplicateCountRowCount = 5
)

var hashSeed = maphash.MakeSeed()

func combineHashes(hash, next uint64) uint64 { return hash*hashMultiplier + next }

func hashCells(cells []string) uint64 {
	var hash uint64
	for _, cell := range cells {
		hash = combineHashes(hash, maphash.String(hashSeed, cell))
	}
	// Without this nonlinear step, cells could move between rows and leave a sequence's hash unchanged.
	return maphash.Comparable(hashSeed, hash)
}

// fingerprint identifies a sequence of rows.
type fingerprint struct {
	participant string
	rowCount    int
	hash        uint64
}

func (f *fingerprint) add(rowHash uint64) {
	f.rowCount++
	f.hash = combineHashes(f.hash, rowHash)
}

// isRepetitionOf reports whether f consists of copies of prefix.
func (f fingerprint) isRepetitionOf(prefix fingerprint) bool {
	if f.rowCount%prefix.rowCount != 0 {
		return false
	}
	shift := uint64(1)
	for range prefix.rowCount {
		shift *= hashMultiplier
	}
	var hash uint64
	for range f.rowCount / prefix.rowCount {
		hash = hash*shift + prefix.hash
	}
	return hash == f.hash
}

// rollingHash hashes one participant's rows in a file, in bounded memory.
type rollingHash struct {
	current      fingerprint
	firstRowHash uint64
	checkpoints  []fingerprint // after 32, 64, 128, … rows
	restarts     []fingerprint // before each recurrence of the first row
}

func (h *rollingHash) add(rowHash uint64) {
	const maxRestartCount = 256
	if h.current.rowCount == 0 {
		h.firstRowHash = rowHash
	} else if rowHash == h.firstRowHash && len(h.restarts) < maxRestartCount {
		h.restarts = append(h.restarts, h.current)
	}
	h.current.add(rowHash)
	if h.current.rowCount >= minDuplicateTrialRowCount && bits.OnesCount(uint(h.current.rowCount)) == 1 {
		h.checkpoints = append(h.checkpoints, h.current)
	}
}

// countCopies returns how often the rows repeat exactly, or 1 if the period is below minPeriod.
func (h *rollingHash) countCopies(minPeriod int) int {
	for _, prefix := range h.restarts {
		if !h.current.isRepetitionOf(prefix) {
			continue
		}
		if prefix.rowCount < minPeriod {
			return 1
		}
		return h.current.rowCount / prefix.rowCount
	}
	return 1
}

// segmentTracker tracks the segments into which repeated headers divide a file.
type segmentTracker struct {
	current       fingerprint
	finished      map[fingerprint]bool
	rowCounts     map[*rowGroup]int // in the current segment; nil in the first
	hasDuplicates bool
}

func (t *segmentTracker) countRow(group *rowGroup) {
	if t.rowCounts != nil {
		t.rowCounts[group]++
	}
}

// finishSegment removes the current segment's rows if they repeat an earlier segment exactly.
func (s *scanner) finishSegment() {
	segments := &s.segments
	if segments.finished == nil {
		segments.finished = map[fingerprint]bool{}
	}
	if segments.finished[segments.current] && segments.current.rowCount > 1 {
		segments.hasDuplicates = true
		for group, rowCount := range segments.rowCounts {
			group.rowCount -= rowCount
			s.skipRows(DuplicateRow, rowCount)
		}
	}
	segments.finished[segments.current] = true
	segments.current = fingerprint{}
	segments.rowCounts = map[*rowGroup]int{}
}

// removeDuplicateRows removes repeated row sequences, with or without their header.
func (s *scanner) removeDuplicateRows() {
	s.finishSegment()
	if s.segments.hasDuplicates {
		return
	}
	minPeriod := minDuplicateTrialRowCount
	if s.hasCounts() {
		minPeriod = minDuplicateCountRowCount
	}
	copyCounts := map[string]int{}
	for participant, history := range s.histories {
		copyCounts[participant] = history.countCopies(minPeriod)
	}
	for _, group := range s.groups {
		group.rowCount /= copyCounts[group.getRoleCell(ParticipantRole)]
		s.skipRows(DuplicateRow, group.scannedRowCount-group.rowCount)
	}
}

// checkOverlap detects a merged file beside its parts, and a backup that was saved during a session.
func checkOverlap(files []*scannedFile) error {
	const minNamedRowCount = 8 // for the whole history of a named participant
	owners := map[fingerprint][]*scannedFile{}
	for _, file := range files {
		for participant, history := range file.histories {
			if history.checkpoints == nil && history.current.rowCount >= minNamedRowCount && participant != "" {
				history.checkpoints = []fingerprint{history.current}
			}
			for _, checkpoint := range history.checkpoints {
				owners[checkpoint] = append(owners[checkpoint], file)
			}
		}
	}
	for _, file := range files {
		for _, history := range file.histories {
			if len(history.checkpoints) == 0 {
				continue
			}
			for _, other := range owners[history.checkpoints[len(history.checkpoints)-1]] {
				if other != file {
					return newDataError(IncompatibleFiles, file.location, "its rows are also in %s, so their trials "+
						"would count twice. Omit the merged file, or the backup", other.location)
				}
			}
		}
	}
	return nil
}
