package odds

import "math/bits"

// component is a set of steps whose values may depend on the same dice. It is a node of a union-find forest.
type component struct {
	parent *component // nil for a root
	unread int        // how many of its steps are still to be read
	fixed  []int      // the slots that it depends on which don't vary within a call; cut short past maxInlinedReads
}

// components is a union-find (disjoint sets) over the steps of a procedure, which joins each step to those that it reads.
type components struct {
	*survey
	of      map[int]*component // by slot; nil for one that does not vary
	readers []int              // by slot, the reads that are still to come
}

func newComponents(s *survey, varying fields) *components {
	c := &components{s, map[int]*component{}, make([]int, len(s.slots))}
	for slot, u := range s.slots {
		if u.isOutput {
			c.readers[slot]++
		}
		for _, need := range u.needs {
			c.readers[need]++
		}
	}
	for input := range bits.Len64(uint64(varying)) {
		if varying.has(input) {
			c.of[input] = &component{unread: min(c.readers[input], 1)}
		}
	}
	return c
}

func (c *components) find(slot int) *component {
	found := c.of[slot]
	for found != nil && found.parent != nil {
		c.g.spend(1)
		found = found.parent
		c.of[slot] = found
	}
	return found
}

// add returns the component of the next stage, or nil if its value does not vary.
func (c *components) add(slot int, n *node) *component {
	own, varies := new(component), n.rolls
	for _, read := range n.reads {
		fixed := []int{read}
		if other := c.find(read); other == own {
			continue
		} else if other != nil {
			other.parent, own.unread, fixed, varies = own, own.unread+other.unread, other.fixed, true
		}
		own.fixed = union(own.fixed, fixed)
		own.fixed = own.fixed[:min(len(own.fixed), maxInlinedReads+1)]
	}
	for _, need := range c.slots[slot].needs {
		c.readers[need]--
		if c.readers[need] == 0 && c.find(need) != nil {
			c.find(need).unread--
		}
	}
	if !varies {
		return nil
	}
	c.of[slot] = own
	if c.readers[slot] > 0 {
		own.unread++
	}
	return own
}
