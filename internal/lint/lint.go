// Package lint finds mistakes in a script without running it.
package lint

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/yuin/gopher-lua/ast"

	"github.com/goluakube/go-luakube/internal/compile"
	"github.com/goluakube/go-luakube/internal/stdlib"
	"github.com/goluakube/go-luakube/internal/syntax"
	"github.com/goluakube/go-luakube/internal/value"
)

// A Finding is hooks.Finding, which documents it.
type Finding struct {
	Line    int
	Message string
	Warning bool
}

// Options say what a script is for.
type Options struct {
	// The script must define one of Functions, unless it may be a chunk that
	// returns a result, and is.
	Functions    []string
	MayBeChunk   bool
	ChunkGlobals []string
	// Editors are the functions that return their first argument, changed.
	Editors []string

	// Modules are what require finds, as in sandbox.Env.
	Modules      map[string]any
	Schema       *value.Schema
	StockKarmada bool
}

type linter struct {
	Options
	assigned map[string]bool // globals
	findings []Finding
}

func (l *linter) errorf(line int, format string, args ...any) {
	l.findings = append(l.findings, Finding{line, fmt.Sprintf(format, args...), false})
}

func (l *linter) warnf(line int, format string, args ...any) {
	l.findings = append(l.findings, Finding{line, fmt.Sprintf(format, args...), true})
}

// Check returns the findings for src in order of their lines.
func Check(src string, o Options) []Finding {
	_, err := compile.Compile("script", src)
	if fault, ok := errors.AsType[*syntax.Error](err); ok {
		return []Finding{{Line: fault.Line, Message: fault.Err.Error()}}
	}
	chunk, _ := syntax.Parse(src) // it compiled
	l := &linter{Options: o, assigned: syntax.AssignedGlobals(chunk)}
	chunk = syntax.Walk(chunk, syntax.Visitor{}) // makes function statements assignments
	l.checkEntry(chunk)
	l.checkGlobals(chunk)
	l.checkLibraries(chunk)
	l.checkEmpties(chunk)
	slices.SortStableFunc(l.findings, func(a, b Finding) int { return cmp.Compare(a.Line, b.Line) })
	return slices.Compact(l.findings)
}

// checkEntry looks for the function that the host calls.
func (l *linter) checkEntry(chunk []ast.Stmt) {
	defined := slices.ContainsFunc(l.Functions, func(name string) bool { return l.assigned[name] })
	returns, explained := false, false
	used := map[string]bool{}
	var functions []*ast.IdentExpr
	syntax.Walk(chunk, syntax.Visitor{
		BeforeStmt: func(s ast.Stmt, scope *syntax.Scope) {
			switch s := s.(type) {
			case *ast.ReturnStmt:
				returns = returns || scope.Func == nil && len(s.Exprs) > 0
			case *ast.LocalAssignStmt:
				if !defined && scope.Func == nil && slices.Contains(l.Functions, s.Names[0]) {
					l.errorf(s.Line(), "%s is local, so the host cannot call it", s.Names[0])
					explained = true
				}
			case *ast.AssignStmt:
				id, isName := s.Lhs[0].(*ast.IdentExpr)
				if _, isFunction := s.Rhs[0].(*ast.FunctionExpr); isName && isFunction && !scope.IsLocal(id.Value) {
					functions = append(functions, id)
				}
			}
		},
		BeforeExpr: func(e ast.Expr, _ *syntax.Scope) ast.Expr {
			if id, ok := e.(*ast.IdentExpr); ok {
				used[id.Value] = true
			}
			return e
		},
	})
	if !defined && returns && l.MayBeChunk {
		for _, name := range l.ChunkGlobals {
			l.assigned[name] = true
		}
		return
	}
	missing := slices.DeleteFunc(slices.Clone(l.Functions), func(name string) bool { return l.assigned[name] })
	for _, id := range functions {
		if meant := closest(id.Value, missing); meant != "" && !used[id.Value] && !slices.Contains(l.Functions, id.Value) {
			l.errorf(id.Line(), "nothing calls the function %s; did you mean %s?", id.Value, meant)
			explained = true
		}
	}
	switch {
	case defined || explained:
	case len(l.Functions) == 1:
		l.errorf(1, "the script does not define the function %s", l.Functions[0])
	default:
		l.errorf(1, "the script defines no hook function and returns no result")
	}
}

// blocked are the globals of Lua that the sandbox leaves out.
var blocked = []string{
	"collectgarbage", "coroutine", "debug", "dofile", "getfenv", "io", "load", "loadfile",
	"loadstring", "module", "newproxy", "setfenv",
}

func (l *linter) checkGlobals(chunk []ast.Stmt) {
	known := slices.Concat(slices.Sorted(maps.Keys(l.assigned)), slices.Sorted(maps.Keys(stdlib.Globals)))
	syntax.Walk(chunk, syntax.Visitor{
		BeforeStmt: func(s ast.Stmt, scope *syntax.Scope) {
			a, ok := s.(*ast.AssignStmt)
			if !ok {
				return
			}
			for _, target := range a.Lhs {
				if name := globalName(target, scope); stdlib.Globals[name] != nil && syntax.Required(a.Rhs[0]) != name {
					l.warnf(target.Line(), "assignment to the built-in %s, which is then gone for the rest of the call; use a local", name)
				}
			}
		},
		BeforeExpr: func(e ast.Expr, scope *syntax.Scope) ast.Expr {
			switch name := globalName(e, scope); {
			case name == "" || l.assigned[name]:
			case stdlib.Globals[name] != nil:
				l.checkStock(e, name)
			case slices.Contains(blocked, name):
				l.errorf(e.Line(), "%s is blocked in the sandbox", name)
			case l.Modules[name] != nil:
				l.errorf(e.Line(), "undefined global %s; add local %[1]s = require(%[1]q)", name)
			case len(l.findings) < maxSuggestions:
				l.warnf(e.Line(), "undefined global %s, which is always nil%s", name, Suggest(name, known))
			default:
				l.warnf(e.Line(), "undefined global %s, which is always nil", name)
			}
			return e
		},
	})
}

// maxSuggestions bounds the work, since each compares every name.
const maxSuggestions = 50

func globalName(e ast.Expr, scope *syntax.Scope) string {
	if id, ok := e.(*ast.IdentExpr); ok && !scope.IsLocal(id.Value) {
		return id.Value
	}
	return ""
}
