package report

// at points to an item of a list, which it first makes long enough.
func at[T any](list *[]T, index int) *T {
	if missing := index + 1 - len(*list); missing > 0 {
		*list = append(*list, make([]T, missing)...)
	}
	return &(*list)[index]
}

// tally counts how often each small whole number occurs.
type tally []int64

func (t *tally) add(number int) { *at((*[]int64)(t), number)++ }

func (t *tally) of(number int) int64 { return *at((*[]int64)(t), number) }

// writeTally writes a line for each number up to the largest, with its count.
func (r *Base) writeTally(t tally, separator string) {
	for number, count := range t {
		r.Int(int64(number)).Text(separator).Int(count).EndLine()
	}
}
