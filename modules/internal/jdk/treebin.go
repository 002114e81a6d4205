package jdk

import "slices"

// TreeBin follows a bucket of a HashMap that Java has turned into a red-black
// tree. The map still iterates the bucket as a list, but the tree decides its
// order: the root comes first, and a new entry goes after its parent.
//
// The caller keeps the list, and passes it in to be put in order.
type TreeBin[E any] struct {
	root *treeNode[E]
	// compare goes by the spread hash as a signed number, and then by the key.
	compare func(a, b E) int
}

type treeNode[E any] struct {
	entry    E
	parent   *treeNode[E]
	children [2]*treeNode[E]
	red      bool
}

// LargestPlainHalf is the size up to which each half of a tree becomes a plain
// bucket when the table grows. A larger half is made a tree anew, unless it is
// the whole.
const LargestPlainHalf = 6

// NewTreeBin turns a bucket into a tree.
func NewTreeBin[E any](bucket []E, compare func(a, b E) int) *TreeBin[E] {
	t := &TreeBin[E]{compare: compare}
	for _, entry := range bucket {
		t.insert(entry)
	}
	t.rootToFront(bucket)
	return t
}

// Appended takes in the bucket's last entry, which is new.
func (t *TreeBin[E]) Appended(bucket []E) {
	last := len(bucket) - 1
	parent := t.insert(bucket[last])
	moveBack(bucket, last, t.index(bucket, parent.entry)+1)
	t.rootToFront(bucket)
}

// Removed takes out an entry that the bucket no longer has. It reports false if
// the bucket is now a plain one again, which goes by the tree's shape.
func (t *TreeBin[E]) Removed(entry E, bucket []E) (isTree bool) {
	if left := t.root.children[0]; t.root.children[1] == nil || left == nil || left.children[0] == nil {
		return false
	}
	t.remove(entry)
	t.rootToFront(bucket)
	return true
}

func (t *TreeBin[E]) index(bucket []E, entry E) int {
	return slices.IndexFunc(bucket, func(each E) bool { return t.compare(each, entry) == 0 })
}

func (t *TreeBin[E]) rootToFront(bucket []E) { moveBack(bucket, t.index(bucket, t.root.entry), 0) }

func moveBack[E any](list []E, from, to int) {
	moved := list[from]
	copy(list[to+1:], list[to:from])
	list[to] = moved
}

// The rest is the textbook's red-black tree (Cormen et al.), whose shapes are Java's.

func isRed[E any](n *treeNode[E]) bool { return n != nil && n.red }

func (n *treeNode[E]) sideOf(child *treeNode[E]) int {
	if n.children[0] == child {
		return 0
	}
	return 1
}

// find returns the link that holds an entry or would hold it, and its owner.
func (t *TreeBin[E]) find(entry E) (link **treeNode[E], parent *treeNode[E]) {
	for link = &t.root; *link != nil; {
		order := t.compare(entry, (*link).entry)
		if order == 0 {
			break
		}
		parent = *link
		link = &parent.children[max(min(order, 1), 0)]
	}
	return link, parent
}

func (t *TreeBin[E]) replace(old, with *treeNode[E]) {
	if old.parent == nil {
		t.root = with
	} else {
		old.parent.children[old.parent.sideOf(old)] = with
	}
	if with != nil {
		with.parent = old.parent
	}
}

// lift rotates a node above its parent.
func (t *TreeBin[E]) lift(n *treeNode[E]) {
	parent := n.parent
	side := parent.sideOf(n)
	inner := n.children[1-side]
	t.replace(parent, n)
	n.children[1-side], parent.children[side], parent.parent = parent, inner, n
	if inner != nil {
		inner.parent = parent
	}
}

// insert returns the node that the entry was first put under.
func (t *TreeBin[E]) insert(entry E) *treeNode[E] {
	link, under := t.find(entry)
	*link = &treeNode[E]{entry: entry, parent: under, red: true}
	for n := *link; isRed(n.parent); {
		parent, grandparent := n.parent, n.parent.parent
		side := grandparent.sideOf(parent)
		if uncle := grandparent.children[1-side]; isRed(uncle) {
			parent.red, uncle.red, grandparent.red, n = false, false, true, grandparent
			continue
		}
		if parent.sideOf(n) != side {
			t.lift(n)
			parent = n
		}
		t.lift(parent)
		parent.red, grandparent.red = false, true
		break
	}
	t.root.red = false
	return under
}

func (t *TreeBin[E]) remove(entry E) {
	link, _ := t.find(entry)
	n := *link
	if n.children[0] != nil && n.children[1] != nil {
		successor := n.children[1]
		for successor.children[0] != nil {
			successor = successor.children[0]
		}
		n.entry, n = successor.entry, successor
	}
	child := n.children[n.sideOf(nil)^1]
	if child != nil {
		child.red = false // an only child is red, and takes over its parent's black
	} else if !n.red {
		t.makeUpFor(n)
	}
	t.replace(n, child)
}

// makeUpFor rebalances around a black leaf that is about to go.
func (t *TreeBin[E]) makeUpFor(n *treeNode[E]) {
	for ; n != t.root && !n.red; n = n.parent {
		parent := n.parent
		side := parent.sideOf(n)
		if sibling := parent.children[1-side]; sibling.red {
			sibling.red, parent.red = false, true
			t.lift(sibling)
		}
		sibling := parent.children[1-side]
		if !isRed(sibling.children[0]) && !isRed(sibling.children[1]) {
			sibling.red = true
			continue
		}
		if near := sibling.children[side]; !isRed(sibling.children[1-side]) {
			t.lift(near)
			sibling = near
		}
		sibling.red, parent.red, sibling.children[1-side].red = parent.red, false, false
		t.lift(sibling)
		return
	}
	n.red = false
}
