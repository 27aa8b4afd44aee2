package hooks

import (
	lua "github.com/yuin/gopher-lua"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/goluakube/go-luakube/internal/lint"
	"github.com/goluakube/go-luakube/internal/sandbox"
	"github.com/goluakube/go-luakube/internal/stdlib"
)

// A Finding is a mistake in a script.
type Finding struct {
	Line    int // in the script; 0 for all of it
	Message string
	// Warning is set if the script can work all the same. A webhook should
	// pass warnings on, and refuse only for the rest.
	Warning bool
}

// LintOptions say what a script is for.
type LintOptions struct {
	// Hook is the hook that the script must define. If it is empty, any will
	// do, and so will a chunk that returns a result.
	Hook Hook
	// Globals are what the host gives such a chunk.
	Globals []string
	// Target is the kind of object, for Config.Schema.
	Target schema.GroupVersionKind
	// StockKarmada also reports what Karmada's own VM does not have.
	StockKarmada bool
}

// Lint checks a script without running it, as the command luakube lint does.
func (in *Interpreter) Lint(script string, o LintOptions) []Finding {
	options := lint.Options{
		MayBeChunk:   o.Hook == "",
		ChunkGlobals: o.Globals,
		Editors:      []string{ReviseReplica.Function(), Retain.Function(), AggregateStatus.Function()},
		Modules:      in.lintModules(),
		StockKarmada: o.StockKarmada,
	}
	for _, hook := range All() {
		if o.Hook == "" || o.Hook == hook {
			options.Functions = append(options.Functions, hook.Function())
		}
	}
	if in.config.Schema != nil {
		options.Schema = in.config.Schema(o.Target)
	}
	var findings []Finding
	for _, f := range lint.Check(script, options) {
		findings = append(findings, Finding(f))
	}
	return findings
}

// adopt returns the modules as the sandbox has them.
func adopt(loaders map[string]lua.LGFunction) map[string]any {
	modules := stdlib.Modules()
	for name, loader := range loaders {
		modules[name], _ = sandbox.Adopt(loader) // luavm.New has done so without an error
	}
	return modules
}
