package value

import (
	"slices"
	"strings"
)

// A Field is a string key and its value.
type Field struct {
	Name  string
	Value any
}

// A Record is an object for a fraction of what a map costs, on its way to be
// copied or decoded. A nil value is a null.
type Record []Field

// Sort sorts r by name.
func (r Record) Sort() {
	slices.SortFunc(r, func(a, b Field) int { return strings.Compare(a.Name, b.Name) })
}

func (r Record) toMap() map[string]any {
	m := make(map[string]any, len(r))
	for _, f := range r {
		m[f.Name] = f.Value
	}
	return m
}

// Member returns a field of an exported object, and nil for anything else.
func Member(tree any, name string) any {
	if r, ok := tree.(Record); ok {
		if at := slices.IndexFunc(r, func(f Field) bool { return f.Name == name }); at >= 0 {
			return r[at].Value
		}
	}
	m, _ := tree.(map[string]any)
	return m[name]
}

// stackSorted puts the fields of an exported object on h.fields.
func (h *Heap) stackSorted(tree any) (fields Record, mark int) {
	mark = len(h.fields)
	if r, ok := tree.(Record); ok {
		h.fields = append(h.fields, r...)
	} else {
		h.fields = appendMap(h.fields, tree.(map[string]any))
	}
	fields = h.fields[mark:]
	h.Step(2 * len(fields))
	fields.Sort()
	return fields, mark
}

// withMaps returns an exported tree with a map for each Record.
func withMaps(tree any) any {
	switch v := tree.(type) {
	case Record:
		return withMaps(v.toMap())
	case map[string]any:
		for name, field := range v {
			v[name] = withMaps(field)
		}
	case []any:
		for at, item := range v {
			v[at] = withMaps(item)
		}
	}
	return tree
}
