package trials

// mergeSpellings gives names that differ only in case or leading zeros their first spelling. role
// is ParticipantRole or ConditionRole.
func mergeSpellings(records []record, role Role, options Options, audit *Audit) error {
	if options.LetterCase == DifferentNames {
		return nil
	}
	// getNames returns the name to merge, and the name of the other role.
	getNames := func(r *record) (name *string, owner string) {
		if role == ParticipantRole {
			return &r.participant, r.condition
		}
		return &r.condition, r.participant
	}
	firstSpellings := map[string]string{}
	canonical := map[string]string{}
	var variants []string
	for i := range records {
		name, _ := getNames(&records[i])
		if _, isKnown := canonical[*name]; isKnown {
			continue
		}
		key := normalizeValue(*name)
		if _, isKnown := firstSpellings[key]; isKnown {
			variants = append(variants, *name)
		} else {
			firstSpellings[key] = *name
		}
		canonical[*name] = firstSpellings[key]
	}
	if variants == nil {
		return nil
	}
	countsBySpelling := map[string]map[string]trialCountsBySOA{} // by spelling and owner
	for i, r := range records {
		name, owner := getNames(&records[i])
		if countsBySpelling[*name] == nil {
			countsBySpelling[*name] = map[string]trialCountsBySOA{}
		}
		if countsBySpelling[*name][owner] == nil {
			countsBySpelling[*name][owner] = trialCountsBySOA{}
		}
		countsBySpelling[*name][owner][r.soa] += r.trialCount
		*name = canonical[*name]
	}
	for _, variant := range variants {
		first := canonical[variant]
		for owner, variantCounts := range countsBySpelling[variant] {
			if options.LetterCase == "" && isDistinctLabel(variantCounts, countsBySpelling[first][owner]) {
				err := newAmbiguityError(AmbiguousSpelling, records[0].group.file.location, options,
					"the %ss %s and %s are spelled almost alike, but each has many trials of its own",
					role, quote(first), quote(variant))
				err.addChoice("they are the same", func(o *Options) { o.LetterCase = SameNames })
				err.addChoice("they are different", func(o *Options) { o.LetterCase = DifferentNames })
				return err
			}
		}
		audit.Respellings = append(audit.Respellings, Respelling{Role: role, Variant: variant, Canonical: first})
	}
	return nil
}

// trialCountsBySOA holds the number of trials at each SOA.
type trialCountsBySOA map[float64]int

func (u trialCountsBySOA) countTrials() int {
	var total int
	for _, trialCount := range u {
		total += trialCount
	}
	return total
}

// isDistinctLabel reports whether two spellings each have a full set of trials, unlike a typing error.
func isDistinctLabel(a, b trialCountsBySOA) bool {
	const (
		maxSizeRatio             = 4
		minSharedSOACount        = 2
		minSOACount              = 3
		minOverlappingTrialCount = 10
		minDisjointTrialCount    = 50
	)
	var sharedSOACount int
	for soa := range a {
		if b[soa] > 0 {
			sharedSOACount++
		}
	}
	minCount := min(a.countTrials(), b.countTrials())
	maxCount := max(a.countTrials(), b.countTrials())
	isOverlapping := sharedSOACount >= minSharedSOACount && minCount >= minOverlappingTrialCount
	areBothComplete := min(len(a), len(b)) >= minSOACount && minCount >= minDisjointTrialCount
	return maxSizeRatio*minCount >= maxCount && (isOverlapping || areBothComplete)
}
