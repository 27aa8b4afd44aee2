package hooks_test

import (
	"flag"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/goluakube/go-luakube/luakube/hooks"
	"github.com/goluakube/go-luakube/luavm"
)

var soakCalls = flag.Int("soak", 20_000, "how many calls TestSoak makes, with one script for every hundred")

// endings are what a script does after it has worked out its answer, and the
// error that this leads to.
var endings = []struct{ lua, err string }{
	{"", ""},
	{"string.len, type, obj.spec = nil, nil, nil", ""},
	{"pcall(error, obj) getmetatable('').__index = nil", ""},
	{"require('kube').copy = nil package.loaded.kube = 1", ""},
	{"setmetatable(_G, { __index = error })", ""},
	{"error('no phase')", "no phase"},
	{"pcall(function() while true do end end)", "step limit"},
	{"local s = 'x' while true do s = s .. s end", "memory limit"},
	{"local function f() return 1 + f() end f()", "stack overflow"},
	{"n = obj obj.spec.self = obj", "cycle"},
	{"if", "syntax error"},
}

func liveHeap() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // the second empties the pools
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}

func TestSoak(t *testing.T) {
	const phases = 5
	scripts := make([]string, *soakCalls/100)
	for i := range scripts {
		scripts[i] = fmt.Sprintf(`function GetReplicas(obj)
			calls = (calls or 0) + 1
			local n = require("kube").copy(obj).spec.replicas + calls * %d + string.len(type(obj)) - ("table"):len()
			%s
			return n end`, i, endings[i%len(endings)].lua)
	}
	in := must(hooks.New(hooks.Config{VM: luavm.Config{
		MaxSteps: 20_000, MaxMemory: 256 << 10, Timeout: time.Minute, CacheBytes: 2000 * len(scripts), // a part of them
	}}))
	obj := widget(object{"replicas": int64(3)})

	var heaps []uint64
	for range phases {
		var next atomic.Int64
		var wg sync.WaitGroup
		for range 32 {
			wg.Go(func() {
				for call := int(next.Add(1)); call <= *soakCalls/phases && !t.Failed(); call = int(next.Add(1)) {
					i := call * 7919 % len(scripts)
					got, err := in.GetReplicas(t.Context(), scripts[i], obj, nil)
					if want := endings[i%len(endings)].err; want == "" && (err != nil || int(got) != 3+i) ||
						want != "" && (err == nil || !strings.Contains(err.Error(), want)) {
						t.Errorf("%s\ngot %d, %v", scripts[i], got, err)
					}
				}
			})
		}
		wg.Wait()
		heaps = append(heaps, liveHeap())
	}
	runtime.KeepAlive(in)
	if t.Logf("live heap after each phase: %d", heaps); heaps[phases-1] > heaps[0]+heaps[0]/4+256<<10 {
		t.Error("the heap grows")
	}
}
