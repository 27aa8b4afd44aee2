package value

import (
	"fmt"
	"reflect"
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// Copy converts all of v at once into new tables of the heap's form. It keeps
// tags, nulls and exact numbers, and leaves functions as they are.
func (h *Heap) Copy(v any) lua.LValue { return h.copyAll(v, nil) }

// CopyTo copies a sandbox value to the plain state L. Functions cannot go.
func (h *Heap) CopyTo(L *lua.LState, v any) lua.LValue {
	h.plain = L
	defer func() { h.plain, h.tags = nil, nil }()
	return h.copyAll(v, func(*lua.LFunction) *lua.LFunction { return nil })
}

// CopyFrom copies a plain state's value into the sandbox, with each function
// replaced by what bridge returns for it.
func (h *Heap) CopyFrom(v lua.LValue, bridge func(*lua.LFunction) *lua.LFunction) lua.LValue {
	return h.copyAll(v, bridge)
}

func (h *Heap) copyAll(v any, bridge func(*lua.LFunction) *lua.LFunction) lua.LValue {
	c := copier{h, h.borrowTrail(), bridge}
	defer c.locate()
	lv := c.copy(h.resolve(v))
	h.spareTrail = c.trail
	return lv
}

type copier struct {
	*Heap
	trail
	// bridge is set when values cross between states.
	bridge func(*lua.LFunction) *lua.LFunction
}

// cross returns what stands for a Lua value in the other state.
func (c *copier) cross(v lua.LValue) lua.LValue {
	switch t := v.(type) {
	case lua.LString:
		c.AllocString(len(t))
		return v
	case *lua.LNilType, lua.LBool, lua.LNumber, null:
		return v
	case *lua.LFunction:
		if fn := c.bridge(t); fn != nil {
			return fn
		}
	}
	c.failf(ErrUnsupported, "%s cannot pass between a script and a host's module", Describe(v))
	return nil
}

// copy converts a resolved value.
func (c *copier) copy(v any) lua.LValue {
	c.Step(1)
	mark := len(c.fields)
	switch v := v.(type) {
	case map[string]any:
		c.enter(reflect.ValueOf(v).UnsafePointer())
		c.fields = appendMap(c.fields, v)
		c.fields[mark:].Sort()
		return c.build(Object, nil, mark, v == nil)
	case Record:
		c.enter(nil)
		c.fields = append(c.fields, v...)
		return c.build(Object, nil, mark, false)
	case []any:
		c.enter(nil)
		return c.build(Array, v, mark, v == nil)
	case *Table:
		if c.plain == nil {
			return c.clone(v)
		}
	case *lua.LTable:
	case string:
		if c.plain == nil {
			c.AllocString(len(v))
		}
		return lua.LString(v)
	default:
		if c.bridge != nil {
			return c.cross(c.scalarToLua(v))
		}
		return c.scalarToLua(v)
	}

	t := asTable(v)
	var stray lua.LValue
	if c.fields, stray = t.appendFields(c.fields, true); stray != nil {
		c.failKey(stray)
	}
	c.Step(t.Len())
	items := make([]any, t.Len())
	for at := range items {
		items[at] = t.item(at)
	}
	c.enter(v)
	return c.build(t.Kind(), items, mark, false)
}

func (t *trail) failKey(key lua.LValue) {
	if _, ok := listIndex(key); ok {
		t.failf(ErrUnsupported, "a table with holes before index %v; for an object, use tostring on its keys", key)
	}
	t.failf(ErrUnsupported, "a table with %s as a key", Describe(key))
}

// build makes a table of items and of the fields stacked above mark, and
// leaves the frame that its caller entered.
func (c *copier) build(kind Kind, items []any, mark int, wasNil bool) lua.LValue {
	fields := c.fields[mark:]
	var sandboxed *Table
	var plain *plainTable
	if c.plain == nil {
		sandboxed = c.NewTable(kind)
		sandboxed.wasNil = wasNil
		sandboxed.Grow(len(fields))
		// Until it is returned, Measure cannot see the table.
		defer c.unpin(c.pin(sandboxed))
	} else if plain = c.newPlainTable(kind, len(items), len(fields)); wasNil {
		plain.Metatable = c.plainTags().nilByKind[kind]
	}

	for at, item := range items {
		c.at(Step{Index: at})
		lv := Null
		if item = c.resolve(item); item != nil {
			lv = c.copy(item)
		}
		if plain != nil {
			plain.raw().RawSetInt(at+1, lv)
		} else {
			sandboxed.push(lv)
		}
	}
	for _, f := range fields {
		c.at(KeyStep(f.Name))
		v := c.resolve(f.Value)
		if !isNull(v) {
			v = c.copy(v)
		}
		switch lv, ok := v.(lua.LValue); {
		case plain == nil:
			sandboxed.add(entry{name: f.Name, value: v})
		case ok:
			plain.raw().RawSetString(f.Name, lv)
		default:
			plain.setNull(c.Heap, f.Name, v)
		}
	}
	c.popFields(mark)
	c.leave()
	if plain != nil {
		return plain.raw()
	}
	return sandboxed
}

// clone copies a sandbox table. The copy shares the source, which nothing
// changes, so what no script has touched costs nothing.
func (c *copier) clone(t *Table) *Table {
	out := c.NewTable(t.kind)
	defer c.unpin(c.pin(out))
	out.Metatable, out.wasNil, out.sourceFields = t.Metatable, t.wasNil, t.sourceFields
	if len(t.touched) > 0 {
		t.loadItems()
	}
	out.sourceItems = t.sourceItems
	c.enter(t)
	out.items = slices.Grow(out.items, len(t.items))
	for at, item := range t.items {
		c.at(Step{Index: at})
		out.push(c.cloneSlot(item))
	}
	for _, e := range t.entries {
		if c.at(KeyStep(e.name)); e.key != nil {
			c.at(KeyStep(fmt.Sprint(e.key)))
		}
		if e.value = c.cloneSlot(e.value); e.key == nil || !isAbsent(e.value) {
			out.add(e)
		}
	}
	c.leave()
	return out
}

func (c *copier) cloneSlot(slot any) any {
	if c.Step(1); asTable(slot) != nil {
		return c.copy(slot)
	}
	return slot
}
