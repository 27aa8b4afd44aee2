package fuzz

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"
	lua "github.com/yuin/gopher-lua"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/goluakube/go-luakube/luaconv"
	"github.com/goluakube/go-luakube/luakube"
	"github.com/goluakube/go-luakube/luavm"
)

// An engine runs a chunk that gets input as "...", and converts its result.
type engine func(src string, input any) (any, error)

var engines = map[string]engine{"eager": eager, "lazy": lazy}

func lazy(src string, input any) (result any, err error) {
	err = run(src, luavm.Call{Args: list{input}, Results: list{&result}})
	return result, err
}

func eager(src string, input any) (any, error) {
	L := lua.NewState()
	defer L.Close()
	L.PreloadModule("kube", luakube.Loader(nil))
	arg, err := luaconv.ToLua(L, input, nil)
	if err != nil {
		return nil, err
	}
	if err := L.CallByParam(lua.P{Fn: must(L.LoadString(src)), NRet: 1, Protect: true}, arg); err != nil {
		return nil, err
	}
	return luaconv.FromLua(L.Get(-1), &luaconv.Options{Inputs: list{input}})
}

// expect runs src on both engines. The result must be want, and the input must
// be neither changed nor shared.
func expect(src string, input, want any) string {
	original := runtime.DeepCopyJSONValue(input)
	for name, run := range engines {
		got, err := run(src, input)
		if err != nil {
			return fmt.Sprintf("%s: %s: %v", name, src, err)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			return fmt.Sprintf("%s: %s: result (-want +got):\n%s", name, src, diff)
		}
		scribble(got)
		if diff := cmp.Diff(original, input); diff != "" {
			return fmt.Sprintf("%s: %s: input (-before +after):\n%s", name, src, diff)
		}
	}
	return ""
}

var roundTrip property = func(c *choices) string {
	src := pick(c,
		`return ...`,
		`return require("kube").copy(...)`,
		`local function visit(v) if type(v) == "table" then for _, x in pairs(v) do visit(x) end end end
		visit(...) return ...`,
		`local function rewrite(v) if type(v) == "table" then for k, x in pairs(v) do v[k] = rewrite(x) end end return v end
		return rewrite(...)`)
	tree := c.tree(5)
	return expect(src, tree, runtime.DeepCopyJSONValue(tree))
}

// place walks down tree, and returns a Lua expression for where it stops, the
// value there, and what replaces that value.
func place(c *choices, tree object) (expr string, v any, set func(v any, remove bool)) {
	expr, v = "obj", tree
	for more := true; more; more = c.below(3) > 0 {
		switch container := v.(type) {
		case object:
			key := pick(c, append(sortedKeys(container), "new")...)
			expr, v = expr+"["+quote(key)+"]", container[key]
			set = func(v any, remove bool) {
				if container[key] = v; remove {
					delete(container, key)
				}
			}
		case list:
			if len(container) > 0 {
				at := c.below(len(container))
				expr, v = fmt.Sprintf("%s[%d]", expr, at+1), container[at]
				set = func(v any, _ bool) { container[at] = v }
			}
		}
	}
	return expr, v, set
}

var oneEdit property = func(c *choices) string {
	input := c.object(5)
	want := runtime.DeepCopyJSON(input)
	from, moved, _ := place(c, input)
	to, _, set := place(c, want)
	edit := pick(c, []struct {
		lua string
		v   any
	}{{"7", int64(7)}, {"0.5", 0.5}, {"false", false}, {"kube.null", nil}, {"kube.object()", object{}},
		{"kube.array()", list{}}, {"{ 'x' }", list{"x"}}, {"nil", nil}, {"kube.copy(" + from + ")", moved}}...)
	if isField := to[len(to)-2] == '"'; edit.v == nil && (edit.lua != "nil" || !isField) {
		edit.lua = "kube.null"
	}
	set(runtime.DeepCopyJSONValue(edit.v), edit.lua == "nil")
	return expect(fmt.Sprintf(`local kube, obj = require("kube"), ... %s = %s return obj`, to, edit.lua), input, want)
}

func TestRoundTrip(t *testing.T) { roundTrip.check(t) }
func FuzzRoundTrip(f *testing.F) { roundTrip.fuzz(f) }
func TestOneEdit(t *testing.T)   { oneEdit.check(t) }
func FuzzOneEdit(f *testing.F)   { oneEdit.fuzz(f) }
