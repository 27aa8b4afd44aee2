package luakube

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/goluakube/go-luakube/internal/value"
)

// A node is a part of an argument, read in place and without converting the
// rest. It knows where it is, so that a wrong type fails with its path. Nil
// and null are the nil node, which reads as empty.
type node struct {
	heap *value.Heap
	v    any

	parent *node
	step   value.Step
	label  string // stands for the path up to here
}

func root(h *value.Heap, v any, label string) *node {
	if v = h.Read(v); v == nil {
		return nil
	}
	return &node{heap: h, v: v, label: label}
}

func (n *node) child(step value.Step, v any) *node {
	if v == nil {
		return nil
	}
	return &node{heap: n.heap, v: v, parent: n, step: step}
}

func (n *node) fail(err error) {
	var path value.Path
	for ; n.label == ""; n = n.parent {
		path = append(path, n.step)
	}
	slices.Reverse(path)
	where := n.label
	if steps := path.String(); steps != "" {
		if steps[0] != '[' {
			where += "."
		}
		where += steps
	}
	panic(&value.Error{Err: fmt.Errorf("%s: %w", where, err)})
}

func (n *node) want(what string) { n.fail(fmt.Errorf("want %s, got %s", what, value.Describe(n.v))) }

// value returns what n holds, to be copied.
func (n *node) value() any {
	if n == nil {
		return nil
	}
	return n.v
}

func (n *node) kind() value.Kind {
	kind, _ := value.KindOf(n.value())
	return kind
}

func (n *node) isTable() bool {
	_, ok := value.KindOf(n.value())
	return ok
}

// isBlank reports whether n is nil, "" or an empty table.
func (n *node) isBlank() bool {
	s, isString := value.AsString(n.value())
	return n == nil || isString && s == "" || value.IsEmpty(n.v)
}

// expect checks that n is of a kind. An empty table passes as either.
func (n *node) expect(kind value.Kind, what string) *node {
	if n != nil {
		if got, _ := value.KindOf(n.v); got != kind && !value.IsEmpty(n.v) {
			n.want(what)
		}
	}
	return n
}

func (n *node) object() *node { return n.expect(value.Object, "an object") }
func (n *node) list() *node   { return n.expect(value.Array, "a list") }

// field returns the field at the end of a chain of names.
func (n *node) field(names ...string) *node {
	for _, name := range names {
		if n == nil {
			break
		}
		n = n.child(value.KeyStep(name), n.heap.Get(n.object().v, name))
	}
	return n
}

// fields yields the fields that are not null, in sorted order.
func (n *node) fields() iter.Seq2[string, *node] {
	return func(yield func(string, *node) bool) {
		if n.object() == nil {
			return
		}
		for _, f := range n.heap.Fields(n.v) {
			if child := n.child(value.KeyStep(f.Name), n.heap.Read(f.Value)); child != nil && !yield(f.Name, child) {
				return
			}
		}
	}
}

// items yields the items that are not null, with their indexes from zero.
func (n *node) items() iter.Seq2[int, *node] { return n.list().listItems() }

// listItems is items for a table that may have named fields too.
func (n *node) listItems() iter.Seq2[int, *node] {
	return func(yield func(int, *node) bool) {
		for at := range value.Len(n.value()) {
			if child := n.child(value.Step{Index: at}, n.heap.Item(n.v, at)); child != nil && !yield(at, child) {
				return
			}
		}
	}
}

func (n *node) string() string {
	if n == nil {
		return ""
	}
	s, ok := value.AsString(n.v)
	if !ok {
		n.want("a string")
	}
	n.heap.Scan(len(s) / 4) // callers compare and hash it
	return s
}

func (n *node) bool() bool {
	b, ok := value.AsBool(n.value())
	if !ok && n != nil {
		n.want("true or false")
	}
	return b
}

// options checks that n is a table with no keys but the known ones.
func (n *node) options(known ...string) *node {
	for name, option := range n.fields() {
		if !slices.Contains(known, name) {
			option.fail(fmt.Errorf("unknown option; the options are %s", strings.Join(known, ", ")))
		}
	}
	return n
}

// keys reads n as a path: "a.b.c", or a list of keys.
func (n *node) keys() (keys []string) {
	if s, ok := value.AsString(n.v); ok {
		return n.split(s)
	}
	if !n.isTable() {
		n.want("a path, as a string or a list of keys")
	}
	n.chargePath(value.Len(n.v))
	for _, key := range n.items() {
		if i, ok := value.AsInt(key.v); ok {
			keys = append(keys, fmt.Sprint(i))
		} else {
			keys = append(keys, key.string())
		}
	}
	return keys
}

func (n *node) split(path string) []string {
	n.heap.Scan(len(path))
	n.chargePath(1 + strings.Count(path, "."))
	return strings.Split(path, ".")
}

func (n *node) chargePath(keys int) {
	if keys > value.MaxDepth {
		n.want(fmt.Sprintf("a path of at most %d keys", value.MaxDepth))
	}
	n.heap.Step(keys)
	n.heap.Hold(64 + 256*(keys-1)) // each key but the last may need an object
}
