package routing

import "slices"

// keySet is a set of message keys, as bits. Keys grow with time and old ones
// leave, so it only stores the words from its first to its last member.
type keySet struct {
	first int
	words []uint64
}

func (s *keySet) word(index int) uint64 {
	if at := uint(index - s.first); at < uint(len(s.words)) {
		return s.words[at]
	}
	return 0
}

func (s *keySet) has(k key) bool { return s.word(int(k>>6))&(1<<(k&63)) != 0 }

func (s *keySet) add(k key) {
	index := int(k >> 6)
	switch {
	case len(s.words) == 0:
		s.first, s.words = index, append(s.words, 0)
	case index < s.first:
		s.first, s.words = index, slices.Insert(s.words, 0, make([]uint64, s.first-index)...)
	case index >= s.first+len(s.words):
		s.words = append(s.words, make([]uint64, index+1-s.first-len(s.words))...)
	}
	s.words[index-s.first] |= 1 << (k & 63)
}

func (s *keySet) remove(k key) {
	if !s.has(k) {
		return
	}
	s.words[int(k>>6)-s.first] &^= 1 << (k & 63)
	empty := 0
	for empty < len(s.words) && s.words[empty] == 0 {
		empty++
	}
	if empty > 0 {
		s.first, s.words = s.first+empty, slices.Delete(s.words, 0, empty)
	}
}

func (s *keySet) intersects(other *keySet) bool {
	for index := max(s.first, other.first); index < min(s.first+len(s.words), other.first+len(other.words)); index++ {
		if s.words[index-s.first]&other.words[index-other.first] != 0 {
			return true
		}
	}
	return false
}

// within reports whether every member is in a or in b.
func (s *keySet) within(a, b *keySet) bool {
	for i, word := range s.words {
		if word&^a.word(s.first+i) != 0 && word&^a.word(s.first+i)&^b.word(s.first+i) != 0 {
			return false
		}
	}
	return true
}
