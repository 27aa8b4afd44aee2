package value

import (
	"cmp"
	"context"
	"encoding/json"

	lua "github.com/yuin/gopher-lua"

	"github.com/goluakube/go-luakube/internal/budget"
)

// A Heap makes Lua values and charges for them. The zero Heap, once its meter
// is started, makes the sandbox's tables.
type Heap struct {
	budget.Meter

	Owner Owner

	plain *lua.LState // if set, tables are gopher-lua's
	tags  *plainTags

	// The first tables of each call are recycled: most calls need no others.
	recycled []*Table
	made     int
	epoch    uint32

	building   []*Table // under construction, so not yet found from Roots
	fields     Record   // a stack of the fields of the tables being read
	spareTrail trail
}

// An Owner is the sandbox that a Heap belongs to.
type Owner interface {
	// Roots visits every value that a script can reach directly.
	Roots(visit func(any))
}

// DefaultMaxBytes bounds a conversion outside the sandbox.
const DefaultMaxBytes = 256 << 20

// PlainHeap returns a heap for conversions on L, which may be nil if no Lua
// value is to be made.
func PlainHeap(L *lua.LState, maxBytes int64) *Heap {
	return plainHeap(context.Background(), L, maxBytes)
}

func plainHeap(ctx context.Context, L *lua.LState, maxBytes int64) *Heap {
	h := &Heap{plain: L, fields: make(Record, 0, 16), spareTrail: trail{make([]frame, 0, 8)}}
	h.Start(ctx, budget.Limits{Steps: budget.Unlimited, Memory: maxBytes})
	return h
}

// HeapOf returns the heap of the call that L is running.
func HeapOf(L *lua.LState) *Heap {
	if sandbox, ok := L.Context().(interface{ CallHeap() *Heap }); ok {
		return sandbox.CallHeap()
	}
	return plainHeap(cmp.Or(L.Context(), context.Background()), L, DefaultMaxBytes)
}

const (
	maxRecycled     = 128
	maxRecycledRoom = 32
)

// NewTable returns an empty sandbox table.
func (h *Heap) NewTable(kind Kind) *Table {
	h.Alloc(tableSize)
	var t *Table
	if h.made < len(h.recycled) {
		t = h.recycled[h.made]
	} else if t = new(Table); h.made < maxRecycled {
		h.recycled = append(h.recycled, t)
	}
	h.made++
	t.heap, t.kind = h, kind
	return t
}

// Reset ends a call. Its tables must not be used again.
func (h *Heap) Reset() {
	for _, t := range h.recycled[:min(h.made, len(h.recycled))] {
		*t = Table{items: emptied(t.items), entries: emptied(t.entries)}
	}
	h.made = 0
	h.building, h.fields, h.spareTrail.frames = emptied(h.building), emptied(h.fields), emptied(h.spareTrail.frames)
	h.Stop()
}

// pin keeps t in sight of Measure until unpin is called with the result.
func (h *Heap) pin(t *Table) int {
	h.building = append(h.building, t)
	return len(h.building) - 1
}

func (h *Heap) unpin(mark int) {
	h.building[mark] = nil
	h.building = h.building[:mark]
}

func (h *Heap) popFields(mark int) {
	clear(h.fields[mark:])
	h.fields = h.fields[:mark]
}

// borrowTrail takes the spare trail. A walk that fails never gives it back.
func (h *Heap) borrowTrail() trail {
	t := h.spareTrail
	h.spareTrail = trail{}
	return t
}

// emptied returns s without contents, or nil if it is too large to keep. What
// lies beyond the length of s must be zero already.
func emptied[T any](s []T) []T {
	if cap(s) > maxRecycledRoom {
		return nil
	}
	clear(s)
	return s[:0]
}

// A Deferred stands in a tree for a Lua value that is made when first read.
type Deferred func(*Heap) lua.LValue

// Lazy converts v for the sandbox in constant time. v must not change while
// the call runs.
func (h *Heap) Lazy(v any) lua.LValue {
	switch v := h.resolve(v).(type) {
	case map[string]any:
		t := h.NewTable(Object)
		t.sourceFields, t.wasNil = v, v == nil
		return t
	case []any:
		t := h.NewTable(Array)
		t.sourceItems, t.wasNil = v, v == nil
		return t
	default:
		return h.scalarToLua(v)
	}
}

// scalarToLua converts a resolved value that is not a Go container.
func (h *Heap) scalarToLua(v any) lua.LValue {
	switch v := v.(type) {
	case nil:
		return lua.LNil
	case string:
		h.NoteString(len(v))
		return lua.LString(v)
	case bool:
		return lua.LBool(v)
	case int64:
		return h.Number(Int(v))
	case float64:
		if err := checkFinite(v); err != nil {
			panic(&Error{Err: err})
		}
		if isWhole(v) && !isSmall(v) {
			h.chargeExact()
		}
		return Float(v)
	case json.Number:
		if _, err := parseNumber(string(v)); err != nil {
			panic(&Error{Err: err})
		}
		f, _ := v.Float64()
		h.chargeExact()
		return newExact(f, v)
	}
	return v.(lua.LValue)
}

// Number charges for a new number and returns it.
func (h *Heap) Number(lv lua.LValue) lua.LValue {
	if IsLarge(lv.(lua.LNumber)) {
		h.chargeExact()
	}
	return lv
}

func (h *Heap) chargeExact() {
	h.Alloc(exactNumberSize)
	h.Step(32)
}

// resolve looks at v: the result is a Go JSON value or a Lua value, though
// its children may be neither yet.
func (h *Heap) resolve(v any) any {
	switch t := v.(type) {
	case nil, string, int64, bool, float64, map[string]any, []any, json.Number, Record, lua.LValue:
		return v
	case *jsonText:
		return t.value(h)
	case Deferred:
		return t(h)
	}
	return h.resolve(h.fromTyped(v))
}
