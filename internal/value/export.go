package value

import (
	"encoding/json"
	"errors"
	"maps"
	"reflect"

	lua "github.com/yuin/gopher-lua"
)

// Options are luaconv.Options, which documents them.
type Options struct {
	Inputs   []any
	Schema   *Schema
	Empty    Fallback
	MaxBytes int64
}

// Export returns v as a tree of Go JSON values that shares no map or slice
// with anything. Its size stays held. o may be nil.
func (h *Heap) Export(v any, o *Options) any { return h.export(v, o, destination{}) }

// A destination is what is known about where an exported tree goes.
type destination struct {
	target reflect.Type
	root   Kind
	// typed leaves out fields that are a bare {}, and allows Records for maps.
	typed bool
	// original is the part of an input that the tree stands for, as the script
	// saw it.
	original any
}

func (h *Heap) export(v any, o *Options, to destination) any {
	e := exporter{Heap: h, trail: h.borrowTrail(), destination: to}
	if o != nil {
		e.options = *o
	}
	defer e.locate()
	out := e.value(v)
	h.spareTrail = e.trail
	if _, ok := out.(leftOut); ok {
		return nil
	}
	return out
}

type exporter struct {
	*Heap
	trail
	destination
	options Options
	careful bool // within a tree that clonePlain gave up on
}

func (e *exporter) value(v any) any {
	switch t := v.(type) {
	case nil, bool, int64:
		return v
	case string:
		e.checkString(t)
		return v
	case map[string]any, []any:
		return e.untouched(v)
	case lua.LString:
		e.checkString(string(t))
		return string(t)
	case lua.LNumber:
		return e.number(v.(lua.LValue))
	case lua.LBool:
		return bool(t)
	case *Table:
		return e.table(t, v)
	case *lua.LTable:
		return e.table((*plainTable)(t), v)
	case *lua.LNilType, null:
		return nil
	case float64:
		e.check(checkFinite(t))
		return v
	case json.Number:
		_, err := parseNumber(string(t))
		e.check(err)
		return v
	case lua.LValue:
		e.failf(ErrUnsupported, "%s", Describe(t))
	}
	return e.value(e.resolve(v))
}

// untouched exports a Go map or slice.
func (e *exporter) untouched(v any) any {
	if isNull(v) {
		return v
	}
	if !e.careful {
		mark := e.Held()
		if out, ok := e.clonePlain(v, MaxDepth-len(e.frames)); ok {
			return out
		}
		e.Release(mark)
		e.careful = true
		defer func() { e.careful = false }()
	}
	if m, ok := v.(map[string]any); ok {
		e.Hold(copiedMapSize(len(m)))
		return e.object(v, m, len(e.fields))
	}
	return e.list(v, Len(v))
}

// copiedMapSize is below what Go spends on a small map, so that the densest
// object an API server accepts still fits the default budget.
func copiedMapSize(fields int) int { return 32 + 64*min(fields, 1) + elementSize*fields }

func copiedListSize(items int) int { return 2*sliceSize + elementSize*items }

func (t *trail) check(err error) {
	if err != nil {
		t.fail(err)
	}
}

// checkString charges for s as if it were copied, as it will be when the
// result is stored or sent.
func (e *exporter) checkString(s string) {
	e.Hold(len(s))
	if !isUTF8(s) {
		e.failf(ErrUnsupported, "invalid UTF-8 in %s", quote(s))
	}
}

func (e *exporter) number(lv lua.LValue) any {
	n, err := numberFromLua(lv)
	if errors.Is(err, ErrAmbiguous) {
		if t := typeAt(e.target, e.path()); t != nil && (t.Kind() == reflect.Float64 || t.Kind() == reflect.Float32) {
			return float64(lv.(lua.LNumber))
		}
	}
	e.check(err)
	return n
}

func (e *exporter) table(t luaTable, identity any) any {
	mark := len(e.fields)
	var source map[string]any
	var stray lua.LValue
	if lazy, ok := t.(*Table); ok {
		source = lazy.sourceFields
		e.fields, stray = lazy.appendEntries(e.fields)
	} else {
		e.fields, stray = t.appendFields(e.fields, false)
	}
	kind, items, fields := t.Kind(), t.Len(), len(e.fields)-mark

	switch {
	case stray != nil:
		e.failKey(stray)
	case kind == Object && items > 0:
		e.failf(ErrUnsupported, "mixed keys: an object that was given list items")
	case fields > 0 && (kind == Array || items > 0):
		e.fields[mark:].Sort()
		e.failf(ErrUnsupported, "mixed keys: a list that was given the named key %s", quote(e.fields[mark].Name))
	case items+fields == 0 && kind == Bare:
		return e.bareEmpty()
	case items+fields == 0 && t.fromNil():
		if kind == Array {
			return []any(nil)
		}
		return map[string]any(nil)
	case kind == Array || items > 0:
		return e.list(identity, items)
	}
	size := copiedMapSize(fields + len(source))
	if source == nil {
		size *= 2 // nearer the truth, for what a script can make any number of
	}
	e.Hold(size)
	return e.object(identity, source, mark)
}

// object exports source as changed by the fields stacked above mark.
func (e *exporter) object(container any, source map[string]any, mark int) any {
	changes := e.fields[mark:]
	e.Step(1 + (len(source)+len(changes))/2)
	e.enterContainer(container)
	out := maps.Clone(source)
	for _, f := range changes {
		delete(out, f.Name)
	}
	for name, v := range out {
		if v = e.field(name, v); v != (leftOut{}) {
			out[name] = v
		} else {
			delete(out, name)
		}
	}
	kept := changes[:0]
	for _, f := range changes {
		if isAbsent(f.Value) {
			continue
		}
		if f.Value = e.field(f.Name, f.Value); f.Value != (leftOut{}) {
			kept = append(kept, f)
		}
	}
	e.leave()
	defer e.popFields(mark)

	if out == nil {
		if e.typed { // it is only going to be decoded
			return append(Record{}, kept...)
		}
		out = make(map[string]any, len(kept))
	}
	for _, f := range kept {
		out[f.Name] = f.Value
	}
	return out
}

func (e *exporter) field(name string, v any) any {
	e.at(KeyStep(name))
	e.checkString(name)
	return e.value(v)
}

func (e *exporter) enterContainer(container any) {
	switch c := container.(type) {
	case map[string]any:
		e.enter(reflect.ValueOf(c).UnsafePointer())
	case []any:
		e.enter(nil)
	default:
		e.enter(container)
	}
}

func (e *exporter) list(container any, n int) []any {
	e.Hold(copiedListSize(n))
	e.Step(1 + n/2)
	e.enterContainer(container)
	source, _ := container.([]any)
	table := asTable(container)

	out := make([]any, n)
	undecided := false
	for at := range out {
		e.at(Step{Index: at})
		var item any
		if table == nil {
			item = source[at]
		} else if item = table.item(at); isAbsent(item) {
			e.failf(ErrUnsupported, "a hole in a list of %d; use table.remove, or kube.null to keep the position", n)
		}
		out[at] = e.value(item)
		undecided = undecided || out[at] == (likeSiblings{})
	}
	if undecided {
		fillLikeSiblings(out)
	}
	e.leave()
	return out
}
