package value

import (
	"encoding"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"reflect"
	"strconv"

	lua "github.com/yuin/gopher-lua"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
)

// Checked is a destination for Decode that knows more than its Go type says.
type Checked struct {
	Into any // a pointer, or nil to only check
	// Check sees the value first, as a tree.
	Check func(tree any) error
	// Kind is what a bare {} is as the whole value.
	Kind Kind
	// Typed leaves out every field that is a bare {}, as for a struct.
	Typed bool
	// DrawnFrom is the field of the script's first argument that the value
	// stands for, if not the whole. Argument is set by the VM.
	DrawnFrom string
	Argument  lua.LValue
}

// Decode stores v in *dst as json.Unmarshal would store its JSON text. If it
// fails, *dst is as it was.
func (h *Heap) Decode(v any, dst any, o *Options) {
	checked, ok := dst.(*Checked)
	if !ok {
		checked = &Checked{Into: dst}
	} else if dst = checked.Into; dst == nil {
		dst = new(any)
	}
	pointer := reflect.ValueOf(dst)
	if pointer.Kind() != reflect.Pointer || pointer.IsNil() {
		panic(&Error{Err: fmt.Errorf("%w: the destination must be a non-nil pointer, not %T", ErrType, dst)})
	}
	target := pointer.Elem()
	typed := checked.Typed || isTyped(target.Type())
	to := destination{target: target.Type(), root: checked.Kind, typed: typed}
	if checked.DrawnFrom != "" {
		to.original = h.Get(checked.Argument, checked.DrawnFrom)
	}
	tree := h.export(v, o, to)
	if checked.Check != nil {
		if err := checked.Check(tree); err != nil {
			panic(&Error{Err: err})
		}
	}

	d := decoder{h, h.borrowTrail(), typed}
	defer d.locate()
	if !target.IsZero() {
		d.value(tree, reflect.New(target.Type()).Elem()) // find any error before merging
		d.value(tree, target)
	} else {
		d.valueOrZero(tree, target)
	}
	h.spareTrail = d.trail
}

// A decoder stores an exported tree, which it may take parts of.
type decoder struct {
	*Heap
	trail
	hasRecords bool
}

// plain returns tree as the caller may keep it.
func (d *decoder) plain(tree any) any {
	if d.hasRecords {
		return withMaps(tree)
	}
	return tree
}

func (d *decoder) object(tree any) any {
	if kind, _ := KindOf(tree); kind != Object {
		d.mismatch(tree, "an object")
	}
	return tree
}

func (d *decoder) valueOrZero(tree any, v reflect.Value) {
	failed := true
	defer func() {
		if failed {
			v.SetZero()
		}
	}()
	d.value(tree, v)
	failed = false
}

func (d *decoder) mismatch(tree any, want string) {
	d.failf(ErrType, "want %s, got %s", want, Describe(tree))
}

// value stores tree in v, which is addressable.
func (d *decoder) value(tree any, v reflect.Value) {
	d.Step(1)
	if isNull(tree) {
		d.null(v)
		return
	}
	for v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface && v.Elem().Kind() == reflect.Pointer && !v.Elem().IsNil() {
		if v.IsNil() {
			d.allocate(v)
		}
		v = v.Elem()
	}
	info := infoOf(v.Type())
	if info.unmarshals && v.CanInterface() {
		d.unmarshal(tree, v)
		return
	}
	switch v.Kind() {
	case reflect.Interface:
		if v.NumMethod() > 0 {
			d.mismatch(tree, "a Go "+v.Type().String())
		}
		v.Set(reflect.ValueOf(d.plain(tree)))
	case reflect.Struct:
		d.structure(d.object(tree), v, info)
	case reflect.Map:
		d.mapping(d.object(tree), v)
	case reflect.Slice, reflect.Array:
		d.sequence(tree, v)
	case reflect.Bool:
		v.SetBool(as[bool](d, tree, "true or false"))
	case reflect.String:
		d.string(tree, v)
	default:
		d.number(tree, v)
	}
}

func as[T any](d *decoder, tree any, want string) T {
	v, ok := tree.(T)
	if !ok {
		d.mismatch(tree, want)
	}
	return v
}

func (d *decoder) allocate(pointer reflect.Value) {
	if !pointer.CanSet() {
		d.failf(ErrType, "cannot set the embedded pointer to the unexported %s", pointer.Type().Elem())
	}
	d.Hold(int(pointer.Type().Elem().Size()))
	pointer.Set(reflect.New(pointer.Type().Elem()))
}

func (d *decoder) null(v reflect.Value) {
	if v.Kind() != reflect.Pointer && v.CanInterface() {
		if u, ok := v.Addr().Interface().(json.Unmarshaler); ok && v.Type() != unstructuredType {
			d.check(u.UnmarshalJSON([]byte("null")))
			return
		}
	}
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface, reflect.Map, reflect.Slice:
		v.SetZero()
	}
}

// unmarshal stores tree in a value that has its own JSON form.
func (d *decoder) unmarshal(tree any, v reflect.Value) {
	var err error
	switch u := v.Addr().Interface().(type) {
	case *unstructured.Unstructured:
		u.Object = d.plain(d.object(tree)).(map[string]any)
	case *resource.Quantity:
		*u, err = ParseQuantity(tree)
		d.check(err)
	case *runtime.RawExtension:
		u.Raw = d.Marshal(tree)
	case json.Unmarshaler:
		err = u.UnmarshalJSON(d.Marshal(tree))
	case encoding.TextUnmarshaler:
		err = u.UnmarshalText([]byte(as[string](d, tree, "a string")))
	}
	if err != nil {
		d.fail(fmt.Errorf("%w: %s is no %s: %w", ErrType, Describe(tree), v.Type().Name(), err))
	}
}

func (d *decoder) string(tree any, v reflect.Value) {
	if v.Type() != numberType {
		v.SetString(as[string](d, tree, "a string"))
		return
	}
	text, ok := tree.(string)
	if !ok {
		text = string(d.Marshal(tree))
	}
	if _, err := parseNumber(text); err != nil || !json.Valid([]byte(text)) {
		d.mismatch(tree, "a number")
	}
	v.SetString(text)
}

func (d *decoder) number(tree any, v reflect.Value) {
	n, isInt := AsInt(tree)
	switch {
	case v.CanInt():
		if !isInt || v.OverflowInt(n) {
			d.mismatch(tree, "an integer that fits "+v.Kind().String())
		}
		v.SetInt(n)
	case v.CanUint():
		u, err := strconv.ParseUint(string(d.Marshal(tree)), 10, v.Type().Bits())
		if err != nil {
			d.mismatch(tree, "an integer that fits "+v.Kind().String())
		}
		v.SetUint(u)
	case v.CanFloat():
		f, err := strconv.ParseFloat(string(d.Marshal(tree)), v.Type().Bits())
		if err != nil {
			d.mismatch(tree, "a number that fits "+v.Kind().String())
		}
		v.SetFloat(f)
	default:
		d.mismatch(tree, "a Go "+v.Type().String())
	}
}

// eachField visits an object in sorted order, so that of several faults the
// same one is always reported.
func (d *decoder) eachField(object any, visit func(Field)) {
	fields, mark := d.stackSorted(object)
	d.enter(nil)
	for _, f := range fields {
		d.at(KeyStep(f.Name))
		visit(f)
	}
	d.leave()
	d.popFields(mark)
}

func (d *decoder) structure(object any, v reflect.Value, info *typeInfo) {
	d.eachField(object, func(f Field) {
		sf := info.field(f.Name)
		if sf == nil {
			return
		}
		field := v
		for _, i := range sf.index {
			if field.Kind() == reflect.Pointer {
				if field.IsNil() {
					d.allocate(field)
				}
				field = field.Elem()
			}
			field = field.Field(i)
		}
		if sf.quoted && f.Value != nil {
			f.Value = d.ParseJSON(as[string](d, f.Value, "a value in a string"))
		}
		d.value(f.Value, field)
	})
}

func (d *decoder) mapping(object any, v reflect.Value) {
	if out, ok := v.Addr().Interface().(*map[string]any); ok && *out == nil {
		*out = d.plain(object).(map[string]any)
		return
	}
	if d.Hold(mapSize); v.IsNil() {
		v.Set(reflect.MakeMap(v.Type()))
	}
	key, item := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
	d.eachField(object, func(f Field) {
		d.Hold(int(item.Type().Size()))
		key.SetZero()
		d.key(f.Name, key)
		item.SetZero()
		d.value(f.Value, item)
		v.SetMapIndex(key, item)
	})
}

func (d *decoder) key(name string, key reflect.Value) {
	switch {
	case infoOf(key.Type()).unmarshals:
		d.unmarshal(name, key)
	case key.Kind() == reflect.String:
		key.SetString(name)
	case key.CanInt() || key.CanUint():
		d.number(json.Number(name), key)
	default:
		d.failf(ErrType, "cannot make keys of Go type %s", key.Type())
	}
}

func (d *decoder) sequence(tree any, v reflect.Value) {
	if text, ok := tree.(string); ok && v.Kind() == reflect.Slice && v.Type().Elem().Kind() == reflect.Uint8 {
		data, err := base64.StdEncoding.DecodeString(text)
		if err != nil {
			d.mismatch(tree, "base64")
		}
		v.SetBytes(data)
		return
	}
	list := as[[]any](d, tree, "a list")
	if v.Kind() == reflect.Slice {
		d.Hold(len(list) * int(v.Type().Elem().Size()))
		items := reflect.MakeSlice(v.Type(), len(list), len(list))
		reflect.Copy(items, v.Slice(0, v.Cap())) // encoding/json decodes into what is there
		v.Set(items)
	}
	d.enter(nil)
	for at := range v.Len() {
		if d.at(Step{Index: at}); at < len(list) {
			d.value(list[at], v.Index(at))
		} else {
			v.Index(at).SetZero()
		}
	}
	d.leave()
}
