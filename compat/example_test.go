package compat_test

import (
	"context"
	"fmt"
	"log"
	"strconv"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/goluakube/go-luakube/luakube/hooks"
	"github.com/goluakube/go-luakube/luavm"
)

func Example_prometheus() {
	registry := prometheus.NewRegistry()
	seconds := promauto.With(registry).NewHistogramVec(prometheus.HistogramOpts{
		Name: "lua_hook_duration_seconds", Buckets: prometheus.ExponentialBuckets(1e-5, 10, 6),
	}, []string{"hook", "failed"})
	steps := promauto.With(registry).NewCounterVec(prometheus.CounterOpts{Name: "lua_hook_steps_total"}, []string{"hook"})

	in, err := hooks.New(hooks.Config{
		Observe: func(_ context.Context, hook hooks.Hook, stats luavm.Stats, err error) {
			seconds.WithLabelValues(string(hook), strconv.FormatBool(err != nil)).Observe(stats.Duration.Seconds())
			steps.WithLabelValues(string(hook)).Add(float64(stats.Steps))
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, body := range []string{"return true", "return false", "error('no status')"} {
		fmt.Println(in.InterpretHealth(context.Background(), "function InterpretHealth() "+body+" end", nil))
	}

	families, err := registry.Gather()
	if err != nil {
		log.Fatal(err)
	}
	for _, m := range families[0].GetMetric() {
		fmt.Println("failed:", m.GetLabel()[0].GetValue(), "calls:", m.GetHistogram().GetSampleCount())
	}
	fmt.Println("steps counted:", families[1].GetMetric()[0].GetCounter().GetValue() > 0)
	// Output:
	// true <nil>
	// false <nil>
	// false healthInterpretation:1: InterpretHealth: no status
	// failed: false calls: 2
	// failed: true calls: 1
	// steps counted: true
}
