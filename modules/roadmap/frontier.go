package roadmap

type candidate struct {
	estimate, distance float64
	node               Node
}

// frontier is a binary min-heap by estimate. container/heap would allocate for
// every element.
type frontier []candidate

func (h *frontier) push(c candidate) {
	*h = append(*h, c)
	heap, hole := *h, len(*h)-1
	for parent := (hole - 1) / 2; hole > 0 && c.estimate < heap[parent].estimate; parent = (hole - 1) / 2 {
		heap[hole], hole = heap[parent], parent
	}
	heap[hole] = c
}

func (h *frontier) pop() candidate {
	heap, size := *h, len(*h)-1
	least, last := heap[0], heap[size]
	hole := 0
	for child := 1; child < size; child = 2*hole + 1 {
		if heap[child+1].estimate < heap[child].estimate && child+1 < size {
			child++
		}
		if heap[child].estimate >= last.estimate {
			break
		}
		heap[hole], hole = heap[child], child
	}
	heap[hole], *h = last, heap[:size]
	return least
}
