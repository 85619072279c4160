package odds

// family is steps whose values may vary together within one call.
type family struct {
	merged *family // the family that it has become a part of, or nil
	unread int     // how many of its steps are still to be read
	sure   []int   // the slots that it depends on which don't vary within a call; cut short past maxInlinedReads
}

// families follows, as the stages are planned, which steps are tied together.
type families struct {
	survey
	of      map[int]*family // by slot; nil for one that does not vary
	readers []int           // by slot, the reads that are still to come
}

func newFamilies(s survey) *families {
	f := &families{s, map[int]*family{}, make([]int, len(s.slots))}
	for slot, u := range s.slots {
		if u.isOutput {
			f.readers[slot]++
		}
		for _, need := range u.needs {
			f.readers[need]++
		}
	}
	return f
}

func (f *families) find(slot int) *family {
	found := f.of[slot]
	for found != nil && found.merged != nil {
		f.g.spend(1)
		found = found.merged
		f.of[slot] = found
	}
	return found
}

// add returns the family of the next stage, or nil if its value does not vary.
func (f *families) add(slot int, n *node) *family {
	own, varies := new(family), n.rolls
	for _, read := range n.reads {
		sure := []int{read}
		if other := f.find(read); other == own {
			continue
		} else if other != nil {
			other.merged, own.unread, sure, varies = own, own.unread+other.unread, other.sure, true
		}
		own.sure = union(own.sure, sure)
		own.sure = own.sure[:min(len(own.sure), maxInlinedReads+1)]
	}
	for _, need := range f.slots[slot].needs {
		if f.readers[need]--; f.readers[need] == 0 && f.find(need) != nil {
			f.find(need).unread--
		}
	}
	if !varies {
		return nil
	}
	if f.of[slot] = own; f.readers[slot] > 0 {
		own.unread++
	}
	return own
}
