package compile

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"github.com/goluakube/go-luakube/internal/sandbox"
	"github.com/goluakube/go-luakube/internal/syntax"
)

func isGlobal(e ast.Expr, scope *syntax.Scope) (name string, ok bool) {
	id, ok := e.(*ast.IdentExpr)
	if !ok || id.Value == placeholder || scope.IsLocal(id.Value) {
		return "", false
	}
	return id.Value, true
}

func isLocal(e ast.Expr, scope *syntax.Scope) bool {
	id, ok := e.(*ast.IdentExpr)
	return ok && scope.IsLocal(id.Value)
}

// lowerRead turns a global, or a whole chain such as items[i].status.ready,
// into one call.
func (c *compiler) lowerRead(e ast.Expr, scope *syntax.Scope) ast.Expr {
	const maxChain = 16
	var path sandbox.Path
	var args []ast.Expr
	root := e
	for len(path.Keys) < maxChain {
		field, ok := root.(*ast.AttrGetExpr)
		if !ok {
			break
		}
		key := sandbox.Key{Constant: literal(field.Key), Of: syntax.Name(field.Object)}
		if key.Constant == nil {
			args = append(args, field.Key)
		}
		path.Keys, root = append(path.Keys, key), field.Object
		// The arguments are evaluated before any of the chain is read, so a
		// key that could have an effect must be the first.
		if key.Constant == nil && !isLocal(field.Key, scope) {
			break
		}
	}
	if name, ok := isGlobal(root, scope); ok && (len(args) == 0 || isLocal(args[len(args)-1], scope)) {
		path.FromGlobals = true
		path.Keys = append(path.Keys, sandbox.Key{Constant: lua.LString(name)})
	} else if len(path.Keys) == 0 {
		return e
	} else {
		args = append(args, root)
	}
	slices.Reverse(path.Keys)
	slices.Reverse(args)
	return c.call(e, sandbox.Read(path), args...)
}

// nameStore notes what an assignment indexes, before lowering hides it.
func (c *compiler) nameStore(s ast.Stmt, _ *syntax.Scope) {
	if a, ok := s.(*ast.AssignStmt); ok {
		if field, ok := a.Lhs[0].(*ast.AttrGetExpr); ok {
			c.storeNames[s] = syntax.Name(field.Object)
		}
	}
}

// lowerStore turns an assignment to a global or a field into a call.
func (c *compiler) lowerStore(s ast.Stmt, scope *syntax.Scope) []ast.Stmt {
	a, ok := s.(*ast.AssignStmt)
	if !ok {
		return nil
	}
	var call ast.Expr
	if name, ok := isGlobal(a.Lhs[0], scope); ok {
		call = c.call(a, sandbox.StoreGlobal(name), a.Rhs[0])
	} else if field, ok := a.Lhs[0].(*ast.AttrGetExpr); !ok {
		return nil
	} else if key := (sandbox.Key{Constant: literal(field.Key), Of: c.storeNames[s]}); key.Constant != nil {
		call = c.call(a, sandbox.Store(key), field.Object, a.Rhs[0])
	} else {
		call = c.call(a, sandbox.Store(key), field.Object, field.Key, a.Rhs[0])
	}
	return []ast.Stmt{syntax.At(a, &ast.FuncCallStmt{Expr: call})}
}

// lowerConstructor turns {...} into a call that is passed what is not literal.
// That also avoids the compiler's faults with long constructors and with
//
//	t = {"a", n = f()}   -- loses "a"
func (c *compiler) lowerConstructor(e *ast.TableExpr) ast.Expr {
	fields := make([]sandbox.Field, 0, len(e.Fields))
	var args []ast.Expr
	var rest ast.Expr
	for i, f := range e.Fields {
		if f.Key == nil && i == len(e.Fields)-1 && isMultiple(f.Value) {
			rest = f.Value
			break
		}
		field := sandbox.Field{Keyed: f.Key != nil, Key: literal(f.Key), Value: literal(f.Value)}
		if field.Keyed && field.Key == nil {
			args = append(args, f.Key)
		}
		if field.Value == nil {
			args = append(args, f.Value)
		}
		fields = append(fields, field)
	}
	c.size += 64 * len(fields)
	call := c.call(e, sandbox.Construct(fields), c.group(e, args)...)
	if rest != nil {
		call.Args = append(call.Args, rest)
	}
	return call
}
