package value

import (
	"cmp"
	"encoding"
	"encoding/base64"
	"encoding/json"
	"math"
	"reflect"
	"strconv"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
)

// fromTyped returns the tree that json.Marshal would spell for v. It shares
// the JSON trees and the JSON text in v instead of reading them.
func (h *Heap) fromTyped(v any) any {
	switch v := v.(type) {
	case int:
		return int64(v)
	case *unstructured.Unstructured:
		if v != nil {
			return v.Object
		}
	}
	mark := h.Held()
	r := typedReader{h, h.borrowTrail()}
	tree := r.value(reflect.ValueOf(v))
	h.spareTrail = r.trail
	h.Keep(mark)
	return tree
}

type typedReader struct {
	*Heap
	trail
}

func (r *typedReader) value(v reflect.Value) any {
	r.Step(1)
	if v.Kind() == reflect.Interface {
		return v.Interface()
	}
	for hops := 0; v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface; hops++ {
		if v.IsNil() {
			return nil
		}
		if hops == MaxDepth {
			r.failf(ErrCycle, "a pointer that leads to itself")
		}
		v = v.Elem()
	}
	info := infoOf(v.Type())
	if info.marshals || info.pointerMarshals {
		if tree, ok := r.marshalled(v, info); ok {
			return tree
		}
	}
	switch kind := v.Kind(); {
	case v.Type() == numberType:
		n, err := parseNumber(cmp.Or(v.String(), "0"))
		r.check(err)
		return n
	case kind == reflect.String:
		return v.String()
	case kind == reflect.Bool:
		return v.Bool()
	case v.CanInt():
		return v.Int()
	case v.CanUint():
		if v.Uint() > math.MaxInt64 {
			return json.Number(strconv.FormatUint(v.Uint(), 10))
		}
		return int64(v.Uint())
	case v.CanFloat():
		return r.float(v)
	case kind == reflect.Struct:
		return r.structure(v, info)
	case kind == reflect.Map:
		return r.mapping(v)
	case kind == reflect.Slice || kind == reflect.Array:
		return r.sequence(v)
	}
	r.failf(ErrUnsupported, "a Go %s", v.Type())
	return nil
}

// marshalled converts a value that has its own JSON form.
func (r *typedReader) marshalled(v reflect.Value, info *typeInfo) (tree any, ok bool) {
	if !v.CanInterface() {
		return nil, false
	}
	if v.Type() == unstructuredType {
		return v.Interface().(unstructured.Unstructured).Object, true
	}
	if v.CanAddr() {
		v = v.Addr()
	} else if !info.marshals {
		return nil, false
	}
	var text []byte
	var err error
	switch m := v.Interface().(type) {
	case *runtime.RawExtension:
		if len(m.Raw) == 0 && m.Object == nil {
			return nil, true
		}
		if text = m.Raw; len(text) == 0 || text[0] != '{' { // a held Object, or CBOR
			text, err = m.MarshalJSON()
		}
	case json.Marshaler:
		text, err = m.MarshalJSON()
	case encoding.TextMarshaler:
		text, err = m.MarshalText()
		r.check(err)
		return string(text), true
	}
	r.check(err)
	return &jsonText{raw: text, path: r.path()}, true
}

// float reads a float as its JSON text would be read, so 1.0 is an integer and
// a float32 gains no digits.
func (r *typedReader) float(v reflect.Value) any {
	r.check(checkFinite(v.Float()))
	format := byte('f')
	if math.Abs(v.Float()) > maxSafe {
		format = 'e'
	}
	n, err := parseNumber(strconv.FormatFloat(v.Float(), format, -1, v.Type().Bits()))
	r.check(err)
	return n
}

// identity tells containers apart, to find cycles.
type identity struct {
	address uintptr
	length  int
	typ     reflect.Type
}

// enterTyped looks for cycles only in values deep enough to have one, since
// an identity is an allocation.
func (r *typedReader) enterTyped(v reflect.Value) {
	const suspiciousDepth = 32
	switch {
	case len(r.frames) < suspiciousDepth:
		r.enter(nil)
	case v.Kind() == reflect.Map || v.Kind() == reflect.Slice:
		r.enter(identity{v.Pointer(), v.Len(), v.Type()})
	case v.CanAddr():
		r.enter(identity{v.Addr().Pointer(), 0, v.Type()})
	default:
		r.enter(nil)
	}
}

func (r *typedReader) structure(v reflect.Value, info *typeInfo) any {
	r.enterTyped(v)
	out := map[string]any{}
	for i := range info.fields {
		f := &info.fields[i]
		field, err := v.FieldByIndexErr(f.index)
		if err != nil || f.omitEmpty && isEmptyValue(field) || f.omitZero && isZeroValue(field) {
			continue // err is a nil embedded pointer
		}
		r.at(KeyStep(f.name))
		tree := r.value(field)
		if _, own := tree.(*jsonText); f.quoted && tree != nil && !own {
			tree = string(r.Marshal(tree))
		}
		out[f.name] = tree
	}
	r.leave()
	r.Hold(copiedMapSize(len(out)))
	return out
}

func isEmptyValue(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Array, reflect.Map, reflect.Slice, reflect.String:
		return v.Len() == 0
	case reflect.Struct:
		return false
	}
	return v.IsZero()
}

func isZeroValue(v reflect.Value) bool {
	type zeroer interface{ IsZero() bool }
	if (v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface) && v.IsNil() {
		return true
	}
	if !v.CanInterface() {
		return v.IsZero()
	}
	if z, ok := v.Interface().(zeroer); ok {
		return z.IsZero()
	}
	addressable := reflect.New(v.Type())
	addressable.Elem().Set(v)
	if z, ok := addressable.Interface().(zeroer); ok {
		return z.IsZero()
	}
	return v.IsZero()
}

func (r *typedReader) mapping(v reflect.Value) any {
	if v.IsNil() {
		return nil
	}
	r.Hold(copiedMapSize(v.Len()))
	r.enterTyped(v)
	out := make(map[string]any, v.Len())
	for key, item := range v.Seq2() {
		name := r.key(key)
		r.at(KeyStep(name))
		out[name] = r.value(item)
	}
	r.leave()
	return out
}

func (r *typedReader) key(key reflect.Value) string {
	if key.Kind() == reflect.String {
		return key.String()
	}
	if m, ok := key.Interface().(encoding.TextMarshaler); ok {
		text, err := m.MarshalText()
		r.check(err)
		return string(text)
	}
	if key.CanInt() {
		return strconv.FormatInt(key.Int(), 10)
	}
	if !key.CanUint() {
		r.leave()
		r.failf(ErrUnsupported, "a map with keys of Go type %s", key.Type())
	}
	return strconv.FormatUint(key.Uint(), 10)
}

func (r *typedReader) sequence(v reflect.Value) any {
	if v.Kind() == reflect.Slice {
		if v.IsNil() {
			return nil
		}
		if item := v.Type().Elem(); item.Kind() == reflect.Uint8 && !infoOf(item).pointerMarshals {
			r.Hold(base64.StdEncoding.EncodedLen(v.Len()))
			return base64.StdEncoding.EncodeToString(v.Bytes())
		}
	}
	r.Hold(sliceSize + elementSize*v.Len())
	r.enterTyped(v)
	out := make([]any, v.Len())
	for at := range out {
		r.at(Step{Index: at})
		out[at] = r.value(v.Index(at))
	}
	r.leave()
	return out
}
