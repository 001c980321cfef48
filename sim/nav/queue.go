package nav

import "github.com/mooreland/mooreland/mapfmt"

type entry struct {
	priority Cost
	cell     mapfmt.Cell
}

// A queue gives out the cell of least priority. Priorities never fall below the
// last one given out, and those equal to it skip the heap on a stack. That is
// fast, and sends A* depth first down one of many equal routes.
type queue struct {
	current Cost
	ready   []mapfmt.Cell
	heap    []entry
}

func (q *queue) reset() { q.current, q.ready, q.heap = -1, q.ready[:0], q.heap[:0] }

func (q *queue) push(priority Cost, cell mapfmt.Cell) {
	if priority == q.current {
		q.ready = append(q.ready, cell)
		return
	}
	heap := append(q.heap, entry{})
	i := len(heap) - 1
	for ; i > 0 && heap[(i-1)/2].priority > priority; i = (i - 1) / 2 {
		heap[i] = heap[(i-1)/2]
	}
	heap[i], q.heap = entry{priority, cell}, heap
}

func (q *queue) pop() (mapfmt.Cell, bool) {
	if n := len(q.ready); n > 0 {
		cell := q.ready[n-1]
		q.ready = q.ready[:n-1]
		return cell, true
	}
	heap, n := q.heap, len(q.heap)-1
	if n < 0 {
		return 0, false
	}
	top, last, i := heap[0], heap[n], 0
	for child := 1; child < n; child = 2*i + 1 {
		child += int(less(heap[child+1].priority, heap[child].priority))
		if heap[child].priority >= last.priority {
			break
		}
		heap[i], i = heap[child], child
	}
	heap[i] = last
	q.heap, q.current = heap[:n], top.priority
	return top.cell, true
}
