// Package frontier is the queue of a search for shortest paths.
package frontier

// Candidate is a node that has been reached.
type Candidate struct {
	Estimate, Distance float64
	Node               int32
}

// Heap is a binary min-heap by estimate. container/heap would allocate for
// every element.
type Heap []Candidate

// Push adds a candidate.
func (h *Heap) Push(c Candidate) {
	*h = append(*h, c)
	heap, hole := *h, len(*h)-1
	for parent := (hole - 1) / 2; hole > 0 && c.Estimate < heap[parent].Estimate; parent = (hole - 1) / 2 {
		heap[hole], hole = heap[parent], parent
	}
	heap[hole] = c
}

// Pop takes out the candidate with the least estimate.
func (h *Heap) Pop() Candidate {
	heap, size := *h, len(*h)-1
	least, last := heap[0], heap[size]
	hole := 0
	for child := 1; child < size; child = 2*hole + 1 {
		if heap[child+1].Estimate < heap[child].Estimate && child+1 < size {
			child++
		}
		if heap[child].Estimate >= last.Estimate {
			break
		}
		heap[hole], hole = heap[child], child
	}
	heap[hole], *h = last, heap[:size]
	return least
}
