package luakube

import (
	"cmp"
	"errors"
	"iter"
	"slices"
	"time"

	lua "github.com/yuin/gopher-lua"

	"github.com/goluakube/go-luakube/internal/value"
)

// reported yields each member that has a value at a path of its status.
func reported(members []member, path []string) iter.Seq2[member, *node] {
	return func(yield func(member, *node) bool) {
		for _, m := range members {
			if v := m.status.field(path...); !v.isBlank() && !yield(m, v) {
				return
			}
		}
	}
}

// A reducer makes one value of one or more.
type reducer func(values []*node) any

// apply returns nil if no member has a value.
func (reduce reducer) apply(members []member, path []string) any {
	values := make([]*node, 0, len(members))
	for _, v := range reported(members, path) {
		values = append(values, v)
	}
	if len(values) == 0 {
		return nil
	}
	return reduce(values)
}

// reduce is a function (items, path [, default]).
func (c call) reduce(r reducer, otherwise any) int {
	if v := r.apply(c.membersArg(1), c.pathArg()); v != nil {
		return c.result(v)
	}
	if c.L.Get(3) != lua.LNil {
		return c.result(c.L.Get(3))
	}
	return c.result(otherwise)
}

func last(values []*node) any { return values[len(values)-1].v }

func isString(n *node) bool {
	_, ok := value.AsString(n.v)
	return ok
}

func sum(values []*node) any { return sumAt(values, 0) }

func sumAt(values []*node, depth int) any {
	switch {
	case values[0].isTable():
		return sumObjects(values, depth)
	case slices.ContainsFunc(values, isString):
		return sumQuantities(values)
	}
	var total int64
	for _, v := range values {
		n, ok := value.AsInt(v.v)
		if !ok {
			return sumFloats(values)
		}
		if n > 0 && total+n < total || n < 0 && total+n > total {
			v.fail(errors.New("the sum does not fit 64 bits"))
		}
		total += n
	}
	return total
}

func sumFloats(values []*node) any {
	var total float64
	for _, v := range values {
		total += v.number()
	}
	return lua.LNumber(total)
}

func (n *node) number() float64 {
	f, ok := value.AsFloat(n.v)
	if !ok {
		n.want("a number")
	}
	return f
}

func sumObjects(values []*node, depth int) any {
	const maxDepth, fieldSize = 64, 192
	if depth == maxDepth {
		values[0].want("a number")
	}
	byKey := map[string][]*node{}
	var sums value.Record
	for _, v := range values {
		for key, field := range v.fields() {
			if field.isBlank() {
				continue
			}
			if v.heap.Hold(fieldSize); byKey[key] == nil {
				sums = append(sums, value.Field{Name: key})
			}
			byKey[key] = append(byKey[key], field)
		}
	}
	sums.Sort()
	for i, f := range sums {
		sums[i].Value = sumAt(byKey[f.Name], depth+1)
	}
	return sums
}

func least(values []*node) any    { return extreme(values, -1).v }
func greatest(values []*node) any { return extreme(values, +1).v }

func extreme(values []*node, direction int) *node {
	if !slices.ContainsFunc(values, isString) {
		return pick(values, (*node).exactNumber, exactNumber.compare, direction)
	}
	text, _ := value.AsString(values[0].v)
	if _, err := time.Parse(time.RFC3339, text); err == nil {
		return pick(values, (*node).time, time.Time.Compare, direction)
	}
	return pick(values, (*node).quantity, compareQuantities, direction)
}

// pick returns the first of the values that are furthest in a direction.
func pick[T any](values []*node, read func(*node) T, compare func(a, b T) int, direction int) (best *node) {
	var bestKey T
	for i, v := range values {
		if key := read(v); i == 0 || compare(key, bestKey) == direction {
			best, bestKey = v, key
		}
	}
	return best
}

// An exactNumber orders large integers that round to the same float.
type exactNumber struct {
	nearest float64
	integer int64
}

func (n *node) exactNumber() exactNumber {
	integer, _ := value.AsInt(n.v)
	return exactNumber{n.number(), integer}
}

func (a exactNumber) compare(b exactNumber) int {
	return cmp.Or(cmp.Compare(a.nearest, b.nearest), cmp.Compare(a.integer, b.integer))
}

// scalar returns n in a form that can be a map key.
func (n *node) scalar() any {
	if b, ok := value.AsBool(n.v); ok {
		return b
	}
	if f, ok := value.AsFloat(n.v); ok {
		return f
	}
	return n.string()
}

func (c call) worst() int {
	members, path, missing := c.membersArg(1), c.pathArg(), c.arg(4, "missing")
	ranks := map[any]int{} // so an unlisted value is 0, the worst
	for at, v := range c.requiredArg(3, "order").list().items() {
		if key := v.scalar(); ranks[key] == 0 {
			ranks[key] = at + 1
		}
	}
	var worst *node
	var worstRank, worstAt int
	for _, m := range members {
		v := m.status.field(path...)
		if v.isBlank() {
			v = missing
		}
		if v == nil {
			continue
		}
		if rank := ranks[v.scalar()]; worst == nil || rank < worstRank {
			worst, worstRank, worstAt = v, rank, m.at
		}
	}
	if worst == nil {
		return c.result(nil)
	}
	return c.result(worst.v) + c.same(value.Child(c.L.Get(1), lua.LNumber(worstAt+1)))
}

func (c call) collect() int {
	values, clusters := []any{}, []any{}
	add := func(m member, v *node) {
		c.heap.Hold(64)
		values, clusters = append(values, v.v), append(clusters, m.name())
	}
	for m, v := range reported(c.membersArg(1), c.pathArg()) {
		if v.kind() != value.Array {
			add(m, v)
			continue
		}
		for _, item := range v.items() {
			add(m, item)
		}
	}
	return c.result(values, clusters)
}
