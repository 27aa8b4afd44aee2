package lint

import (
	"errors"
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"github.com/goluakube/go-luakube/internal/syntax"
	"github.com/goluakube/go-luakube/internal/value"
)

// checkEmpties finds a bare {} that is put into the object a hook returns, is
// never filled, and whose kind only an input could tell.
func (l *linter) checkEmpties(chunk []ast.Stmt) {
	for _, s := range chunk {
		eachAssignment(s, func(name string, v ast.Expr) {
			if fn, ok := v.(*ast.FunctionExpr); ok && slices.Contains(l.Editors, name) && len(fn.ParList.Names) > 0 {
				l.checkEditor(fn)
			}
		})
	}
}

// An editor follows what a function does to its first argument.
type editor struct {
	aliases map[string]value.Path // variables that hold a part of the object
	empties []empty
	filled  map[string]bool // paths that something is stored in
}

type empty struct {
	line int
	path value.Path
}

func (l *linter) checkEditor(fn *ast.FunctionExpr) {
	ed := editor{aliases: map[string]value.Path{fn.ParList.Names[0]: {}}, filled: map[string]bool{}}
	syntax.Walk(fn.Stmts, syntax.Visitor{BeforeStmt: func(s ast.Stmt, _ *syntax.Scope) { ed.follow(s) }})
	for _, e := range ed.empties {
		if !ed.filled[e.path.String()] && l.isAmbiguous(e.path) {
			l.warnf(e.line, "a bare {} at %s is ambiguous unless the input has that field; write kube.object() or kube.array()", e.path)
		}
	}
}

func (ed *editor) follow(s ast.Stmt) {
	switch s := s.(type) {
	case *ast.LocalAssignStmt:
		eachAssignment(s, ed.alias)
	case *ast.AssignStmt:
		for i, v := range s.Rhs[:min(len(s.Rhs), len(s.Lhs))] {
			if id, ok := s.Lhs[i].(*ast.IdentExpr); ok {
				ed.alias(id.Value, v)
			} else {
				ed.store(ed.pathOf(s.Lhs[i]), v)
			}
		}
	case *ast.GenericForStmt:
		if call, ok := s.Exprs[0].(*ast.FuncCallExpr); ok && len(call.Args) == 1 && len(s.Names) > 1 {
			ed.aliases[s.Names[1]] = extend(ed.pathOf(call.Args[0]), value.Step{})
		}
	case *ast.FuncCallStmt:
		call := s.Expr.(*ast.FuncCallExpr)
		if syntax.Name(call.Func) == "table.insert" && len(call.Args) > 1 {
			ed.store(extend(ed.pathOf(call.Args[0]), value.Step{}), call.Args[len(call.Args)-1])
			return
		}
		for _, arg := range call.Args { // the function may fill it
			ed.filled[ed.pathOf(arg).String()] = true
		}
	}
}

func (ed *editor) alias(name string, v ast.Expr) { ed.aliases[name] = ed.pathOf(v) }

// extend returns a longer path, or nil for nil or for one too long to matter.
func extend(path value.Path, step value.Step) value.Path {
	if path == nil || len(path) > 32 {
		return nil
	}
	return append(slices.Clip(path), step)
}

// stepOf takes every key that is not a literal string for a list index.
func stepOf(key ast.Expr) value.Step {
	if name, ok := key.(*ast.StringExpr); ok {
		return value.KeyStep(name.Value)
	}
	return value.Step{}
}

// pathOf returns where in the object e is, or nil.
func (ed *editor) pathOf(e ast.Expr) value.Path {
	switch e := e.(type) {
	case *ast.IdentExpr:
		return ed.aliases[e.Value]
	case *ast.AttrGetExpr:
		return extend(ed.pathOf(e.Object), stepOf(e.Key))
	}
	return nil
}

func (ed *editor) store(path value.Path, v ast.Expr) {
	if len(path) == 0 {
		return
	}
	ed.filled[path[:len(path)-1].String()] = true
	switch v := v.(type) {
	case *ast.LogicalOpExpr:
		ed.store(path, v.Rhs)
	case *ast.TableExpr:
		if len(v.Fields) == 0 {
			ed.empties = append(ed.empties, empty{v.Line(), path})
		}
		for _, f := range v.Fields {
			ed.store(extend(path, stepOf(f.Key)), f.Value)
		}
	}
}

// isAmbiguous asks the converter about a bare {} at path.
func (l *linter) isAmbiguous(path value.Path) bool {
	var tree any = &lua.LTable{Metatable: lua.LNil}
	for _, step := range slices.Backward(path) {
		if step.Index < 0 {
			tree = map[string]any{step.Key: tree}
		} else {
			tree = []any{tree}
		}
	}
	return errors.Is(export(tree, l.Schema), value.ErrAmbiguous)
}

func export(tree any, schema *value.Schema) (err error) {
	defer value.Catch(&err)
	value.PlainHeap(nil, value.DefaultMaxBytes).Export(tree, &value.Options{Schema: schema})
	return nil
}
