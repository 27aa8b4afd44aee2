// Package luatest runs the checks in Lua test files and in the docs.
//
// A check is a line with an expression, an arrow, and either its values in
// YAML or a part of its error:
//
//	kube.resourceAdd("500m", 1)   --> "1500m"
//	kube.resourceAdd("two")       --> error: not a quantity
//
// It runs after the other lines before it, back to the last "---" or, in
// Markdown, the start of its lua block.
package luatest

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	lua "github.com/yuin/gopher-lua"

	"github.com/goluakube/go-luakube/internal/document"
	"github.com/goluakube/go-luakube/luaconv"
	"github.com/goluakube/go-luakube/luakube"
	"github.com/goluakube/go-luakube/luavm"
)

// An Engine runs a chunk with globals, and converts as many results as it is
// given room for.
type Engine func(src string, globals map[string]any, results []any) error

// Sandbox is luavm, with the clock at 2025-01-09 09:30:15 in UTC+1.
func Sandbox(src string, globals map[string]any, results []any) error {
	vm, err := luavm.New(luavm.Config{
		Timeout: time.Minute,
		Modules: map[string]lua.LGFunction{"kube": luakube.Loader(nil)},
		Now:     func() time.Time { return time.Date(2025, 1, 9, 9, 30, 15, 0, time.FixedZone("CET", 3600)) },
	})
	if err != nil {
		return err
	}
	program, err := vm.Compile("script", src)
	if err != nil {
		return err
	}
	call := luavm.Call{Globals: globals}
	for i := range results {
		call.Results = append(call.Results, &results[i])
	}
	_, err = vm.Run(context.Background(), program, call)
	return err
}

// Plain is a stock LState with luaconv and the kube module.
func Plain(src string, globals map[string]any, results []any) error {
	L := lua.NewState()
	defer L.Close()
	L.PreloadModule("kube", luakube.Loader(nil))
	var options luaconv.Options
	for name, v := range globals {
		lv, err := luaconv.ToLua(L, v, nil)
		if err != nil {
			return err
		}
		L.SetGlobal(name, lv)
		options.Inputs = append(options.Inputs, v)
	}
	err := L.DoString(src)
	for i := 0; i < len(results) && err == nil; i++ {
		results[i], err = luaconv.FromLua(L.Get(i+1), &options)
	}
	return err
}

// YAML returns the tree that text spells.
func YAML(t testing.TB, text string) any {
	t.Helper()
	values, err := (&document.File{Path: "YAML", Text: text}).Values()
	if err != nil || len(values) != 1 {
		t.Fatalf("%s: %v", text, err)
	}
	return values[0]
}

// Run runs the checks in the files that match a pattern. A comment line
// "-- obj: YAML" sets that global for the checks after it.
func Run(t *testing.T, pattern string, engine Engine) {
	t.Helper()
	paths, _ := filepath.Glob(pattern)
	checks := 0
	for _, path := range paths {
		file, err := document.Read(path)
		if err != nil {
			t.Fatal(err)
		}
		var setup []string
		var globals map[string]any
		inLua := document.IsLua(path)
		for i, line := range file.Lines() {
			expr, want, isCheck := strings.Cut(line, "-->")
			switch obj, setsObj := strings.CutPrefix(line, "-- obj: "); {
			case line == "---" || strings.HasPrefix(line, "```"):
				setup, globals, inLua = nil, nil, document.IsLua(path) || line == "```lua"
			case !inLua:
			case setsObj:
				globals = map[string]any{"obj": YAML(t, obj)}
			case isCheck:
				checks++
				src := `local kube = require("kube") ` + strings.Join(append(setup, "return "+expr), "\n")
				t.Run(fmt.Sprintf("%s:%d", filepath.Base(path), i+1), func(t *testing.T) { check(t, engine, src, globals, strings.TrimSpace(want)) })
			default:
				setup = append(setup, line)
			}
		}
	}
	if checks == 0 {
		t.Fatalf("no checks in %s", pattern)
	}
}

func check(t *testing.T, engine Engine, src string, globals map[string]any, expected string) {
	if message, ok := strings.CutPrefix(expected, "error: "); ok {
		if err := engine(src, globals, make([]any, 1)); err == nil || !strings.Contains(err.Error(), message) {
			t.Errorf("got error %v, want %q", err, message)
		}
		return
	}
	want := YAML(t, "[ "+expected+" ]").([]any)
	got := make([]any, len(want))
	if err := engine(src, globals, got); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
