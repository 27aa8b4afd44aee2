// Package fuzz has the tests that make up their own inputs. Each property runs
// twice over: briefly and seeded through gopter, and for as long as wanted
// through go test -fuzz.
package fuzz

import (
	"context"
	"flag"
	"math/rand"
	"testing"
	"time"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/prop"
	lua "github.com/yuin/gopher-lua"

	"github.com/goluakube/go-luakube/luakube"
	"github.com/goluakube/go-luakube/luavm"
)

var (
	seed  = flag.Int64("seed", 1, "seed of the generated inputs")
	count = flag.Int("inputs", 500, "how many inputs each property and differential test gets")
)

// patient has the default budgets, but no deadline that a busy machine meets.
var patient = luavm.Config{Timeout: time.Minute, Modules: map[string]lua.LGFunction{"kube": luakube.Loader(nil)}}

var vm = must(luavm.New(patient))

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func run(src string, call luavm.Call) error {
	program, err := vm.Compile("script", src)
	if err == nil {
		_, err = vm.Run(context.Background(), program, call)
	}
	return err
}

// choices steer a generator. When they run out every choice is the first, so
// shorter choices make a simpler input, and that is how failures shrink.
type choices []byte

func (c *choices) below(n int) int {
	if len(*c) == 0 {
		return 0
	}
	b := (*c)[0]
	*c = (*c)[1:]
	return int(b) % n
}

func pick[T any](c *choices, options ...T) T { return options[c.below(len(options))] }

func randomChoices(r *rand.Rand) choices {
	c := make(choices, 16+r.Intn(600))
	r.Read(c)
	return c
}

func genChoices(p *gopter.GenParameters) *gopter.GenResult {
	return gopter.NewGenResult(randomChoices(p.Rng), func(v any) gopter.Shrink {
		c := v.(choices)
		cut := len(c)
		return func() (any, bool) {
			cut /= 2
			return c[:len(c)-cut], cut > 0
		}
	})
}

// A property returns what is wrong for some choices, or "".
type property func(*choices) string

func (p property) check(t *testing.T) {
	t.Helper()
	parameters := gopter.DefaultTestParametersWithSeed(*seed)
	parameters.MinSuccessfulTests = *count
	properties := gopter.NewProperties(parameters)
	properties.Property(t.Name(), prop.ForAll(func(c choices) string { return p(&c) }, genChoices))
	properties.TestingRun(t)
}

func (p property) fuzz(f *testing.F) {
	r := rand.New(rand.NewSource(*seed))
	for range 16 {
		f.Add([]byte(randomChoices(r)))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if fault := p(new(choices(data))); fault != "" {
			t.Fatal(fault)
		}
	})
}
