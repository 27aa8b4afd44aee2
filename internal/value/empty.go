package value

import "reflect"

// A Fallback is what becomes of a bare {} about which nothing is known.
type Fallback uint8

// The fallbacks. Package luaconv documents them.
const (
	EmptyError Fallback = iota
	EmptyObject
	EmptyArray
	EmptyOmit
)

// What bareEmpty returns to the enclosing container in place of a value.
type (
	leftOut      struct{}
	likeSiblings struct{}
)

// bareEmpty decides what an empty table without a tag becomes, going down the
// table in docs/conversion.md.
func (e *exporter) bareEmpty() any {
	depth := len(e.frames)
	e.Hold(mapFieldSize)
	isItem := depth > 0 && e.frames[depth-1].at.Index >= 0
	isField := depth > 0 && !isItem

	if depth == 0 && e.root != Bare {
		return emptyOf(e.root)
	}
	if depth == 0 || isItem && e.typed {
		if kind := kindOfType(typeAt(e.target, e.path())); kind != Bare {
			return emptyOf(kind)
		}
	}
	known := e.evidenceAt(depth)
	if kind := known.copied(); kind != Bare {
		return emptyOf(kind)
	}
	inStatus := depth > 0 && e.frames[0].at == KeyStep("status")
	if isField && (e.typed || inStatus && depth > 1) {
		return leftOut{}
	}
	if kind := known.kind(e.Heap); kind != Bare {
		return emptyOf(kind)
	}
	switch {
	case isItem:
		return likeSiblings{}
	case inStatus, e.options.Empty == EmptyOmit: // obj.status = {} is a placeholder too
		return leftOut{}
	case e.options.Empty == EmptyObject:
		return emptyOf(Object)
	case e.options.Empty == EmptyArray:
		return emptyOf(Array)
	}
	e.failf(ErrAmbiguous, "an empty table may be {} or []; write kube.object() or kube.array()")
	return nil
}

func emptyOf(kind Kind) any {
	if kind == Array {
		return []any{}
	}
	return map[string]any{}
}

func fillLikeSiblings(list []any) {
	kind := Object
	for _, item := range list {
		if k, ok := KindOf(item); ok {
			kind = k
			break
		}
	}
	for at, item := range list {
		if item == (likeSiblings{}) {
			list[at] = emptyOf(kind)
		}
	}
}

// isTyped reports whether t is more than a holder for any JSON.
func isTyped(t reflect.Type) bool {
	for t != nil && t != unstructuredType {
		switch t.Kind() {
		case reflect.Interface:
			return false
		case reflect.Pointer, reflect.Slice, reflect.Map:
			if t.Elem() == t {
				return true
			}
			t = t.Elem()
		default:
			return true
		}
	}
	return false
}

// typeAt returns the Go type that path leads to in t, or nil.
func typeAt(t reflect.Type, path Path) reflect.Type {
	for t != nil && t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t == nil || len(path) == 0 {
		return t
	}
	switch t.Kind() {
	case reflect.Slice, reflect.Array, reflect.Map:
		return typeAt(t.Elem(), path[1:])
	case reflect.Struct:
		if f := infoOf(t).field(path[0].Key); f != nil {
			return typeAt(t.FieldByIndex(f.index).Type, path[1:])
		}
	}
	return nil
}

func kindOfType(t reflect.Type) Kind {
	switch {
	case t == nil || t.Kind() == reflect.Interface:
		return Bare
	case t == rawMessageType:
		return Object
	case t.Kind() == reflect.Slice || t.Kind() == reflect.Array:
		return Array
	}
	return Object // for a scalar type too: decoding then names the mismatch
}
