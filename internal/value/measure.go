package value

import (
	"unsafe"

	lua "github.com/yuin/gopher-lua"

	"github.com/goluakube/go-luakube/internal/budget"
)

// What values cost. An item or an entry is charged with the slack that its
// slice grows by.
const (
	tableSize   = 128
	itemSize    = 2 * elementSize
	slotSize    = 48 // of an entry, or of its place in an index
	entrySize   = 2 * slotSize
	closureSize = 96
	upvalueSize = 64

	mapSize      = 336 // Go's smallest map that holds anything
	mapFieldSize = 48
	sliceSize    = 24
	elementSize  = 16
)

// ClosureSize is what a closure costs.
func ClosureSize(fn *lua.LFunction) int { return closureSize + upvalueSize*len(fn.Upvalues) }

// Weight returns an upvalue that stands for size bytes which a Go function
// keeps out of Measure's sight.
func Weight(size int) lua.LValue { return weight{size: size} }

type weight struct {
	hidden
	size int
}

// Measure returns the size of everything that the roots reach. Inputs belong
// to the caller and are not counted until they are converted.
func (h *Heap) Measure() int64 {
	h.epoch++
	m := measurer{epoch: h.epoch, functions: map[*lua.LFunction]bool{}, strings: map[*byte]int{}}
	h.Owner.Roots(m.visit)
	for _, t := range h.building {
		m.visit(t)
	}
	for len(m.pending) > 0 {
		last := len(m.pending) - 1
		v := m.pending[last]
		m.pending = m.pending[:last]
		m.visited = 0
		m.visitChildren(v)
		h.Step(m.visited / 4)
	}
	return m.size
}

type measurer struct {
	size      int64
	visited   int
	epoch     uint32
	pending   []lua.LValue
	functions map[*lua.LFunction]bool
	strings   map[*byte]int
}

func (m *measurer) visit(v any) {
	m.visited++
	switch v := v.(type) {
	case lua.LString:
		m.size += budget.StringOverhead
		m.visitString(string(v))
	case lua.LNumber:
		if m.size += 8; IsLarge(v) {
			m.size += exactNumberSize
		}
	case weight:
		m.size += int64(v.size)
	case *Table:
		if v != nil && v.epoch != m.epoch {
			v.epoch = m.epoch
			m.pending = append(m.pending, v)
		}
	case *lua.LFunction:
		if !m.functions[v] {
			m.functions[v] = true
			m.pending = append(m.pending, v)
		}
	}
}

// visitString counts a long string once, however often it is referred to.
func (m *measurer) visitString(s string) {
	const worthSharing = 128
	size := len(s)
	if size >= worthSharing {
		data := unsafe.StringData(s) // compared, never read
		size = max(0, len(s)-m.strings[data])
		m.strings[data] += size
	}
	m.size += int64(size)
}

func (m *measurer) visitChildren(v lua.LValue) {
	switch v := v.(type) {
	case *lua.LFunction:
		m.size += int64(ClosureSize(v))
		for _, upvalue := range v.Upvalues {
			m.visit(upvalue.Value())
		}
	case *Table:
		m.size += int64(tableSize + elementSize*cap(v.items) + slotSize*(cap(v.entries)+len(v.touched)))
		if v.index != nil {
			m.size += int64(mapSize + slotSize*(len(v.index.names)+len(v.index.keys)))
		}
		m.visit(v.Metatable)
		for _, item := range v.items {
			m.visit(item)
		}
		for _, item := range v.touched {
			m.visit(item)
		}
		for _, e := range v.entries {
			m.visitString(e.name)
			m.visit(e.key)
			m.visit(e.value)
		}
	}
}
