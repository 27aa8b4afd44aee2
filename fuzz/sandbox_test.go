package fuzz

import (
	"context"
	"errors"
	"math/rand"
	"os"
	"path/filepath"
	"runtime/metrics"
	"strings"
	"testing"
	"time"

	"github.com/goluakube/go-luakube/luavm"
)

const (
	tightSteps  = 200_000
	tightMemory = 2 << 20
)

var tight = must(luavm.New(luavm.Config{
	MaxSteps: tightSteps, MaxMemory: tightMemory, Timeout: 5 * time.Second, CacheBytes: 1 << 20, Modules: patient.Modules,
}))

func allocated() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

// staysInBounds fails if a call crashes, gets past a budget, does much that it
// is not charged for, or harms the next call.
func staysInBounds(t *testing.T, src string, call luavm.Call) {
	t.Helper()
	program, err := tight.Compile("script", src)
	if err == nil {
		before := allocated()
		var stats luavm.Stats
		stats, err = tight.Run(context.Background(), program, call)
		switch used := allocated() - before; {
		case errors.Is(err, luavm.ErrTimeout):
			t.Fatalf("%d steps took %v", stats.Steps, stats.Duration)
		case err == nil && stats.Steps > tightSteps, stats.Memory > tightMemory+tightMemory/16:
			t.Fatalf("got past the budgets: %+v", stats)
		case used > 2000*tightSteps:
			t.Fatalf("allocated %d bytes in %d steps", used, stats.Steps)
		}
	}
	if err != nil && (strings.Contains(err.Error(), "internal") && !strings.Contains(src, "internal") || len(err.Error()) > 8<<10) {
		t.Fatal(err)
	}

	var got string
	healthy := must(tight.Compile("healthy", `n = (n or 0) + 1 return ("a"):upper() .. n .. type(_G.string.len)`))
	if _, err := tight.Run(context.Background(), healthy, luavm.Call{Results: list{&got}}); err != nil || got != "A1function" {
		t.Fatalf("the next call gave %q, %v", got, err)
	}
}

func FuzzSource(f *testing.F) {
	for _, pattern := range []string{"../testdata/faults/*.lua", "../luavm/testdata/*.lua", "../luakube/testdata/*.lua"} {
		for _, path := range must(filepath.Glob(pattern)) {
			for part := range strings.SplitSeq(string(must(os.ReadFile(path))), "\n---\n") {
				f.Add(part)
			}
		}
	}
	r := rand.New(rand.NewSource(*seed))
	for range 8 {
		f.Add("local out = print\n" + new(randomChoices(r)).program(true))
	}
	obj := object{"metadata": object{"generation": int64(2)}, "spec": object{"list": list{nil, int64(1) << 60, object{}}, "null": nil}}
	f.Fuzz(func(t *testing.T, src string) {
		call := luavm.Call{Globals: object{"obj": obj}, Args: list{obj, 3}, Results: list{new(any)}}
		for _, function := range []string{"InterpretHealth", "ReviseReplica"} {
			if strings.Contains(src, function) {
				call.Function = function
			}
		}
		staysInBounds(t, src, call)
	})
}

func FuzzPattern(f *testing.F) {
	f.Add("  key = (a(b)c) ", "^%s*(%w+)%s*=%s*(%b())()", "%2%1", uint16(1))
	f.Add("a", ".-.-.-.-x", "", uint16(500))
	f.Add("ab ", "%f[%a]([^%s]?)%1*$", "%0%0", uint16(9000))
	f.Fuzz(func(t *testing.T, subject, pattern, replacement string, repeat uint16) {
		staysInBounds(t, `local s, p, r, n = ...
			s = s:rep(n)
			pcall(string.find, s, p, -n)
			pcall(string.match, s, p)
			pcall(function() for _ in s:gmatch(p) do end end)
			pcall(string.gsub, s, p, r)
			return #s:format(p, r, n)`, luavm.Call{Args: list{subject, pattern, replacement, repeat}})
	})
}
