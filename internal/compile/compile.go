// Package compile turns Lua source into bytecode for the sandbox.
//
// gopher-lua's compiler does the work, on a tree that passes have rewritten.
// The repair_*.go passes steer around code that it compiles wrongly; each
// shows a program that goes wrong without it. The lower_*.go passes turn what
// touches a table or allocates into calls of the sandbox's operations.
// inline.go makes constants of the built-ins that a script cannot change.
package compile

import (
	"errors"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"github.com/goluakube/go-luakube/internal/sandbox"
	"github.com/goluakube/go-luakube/internal/syntax"
)

// Compile compiles src. The error is a *syntax.Error.
func Compile(name, src string) (_ *sandbox.Program, err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case *syntax.Error:
			err = r
		default:
			err = syntax.Errorf(0, "internal compiler error: %v", r)
		}
	}()
	chunk, err := syntax.Parse(src)
	if err != nil {
		return nil, err
	}
	c := &compiler{
		reach:       findReach(chunk),
		operands:    map[*ast.FunctionExpr]int{},
		standIns:    map[lua.LValue]lua.LValue{},
		isStandIn:   map[ast.Expr]bool{},
		assigned:    syntax.AssignedGlobals(chunk),
		usesVarargs: map[*ast.FunctionExpr]bool{},
		storeNames:  map[ast.Stmt]string{},
	}
	for _, pass := range []syntax.Visitor{
		{AfterStmt: c.repairLocalFunction},
		{AfterStmt: repairAssignment},
		{AfterStmt: repairGenericFor, AfterExpr: c.lowerVarargs},
		{BeforeStmt: c.lowerForBounds, BeforeExpr: c.nameCall},
		{BeforeExpr: c.inlineBuiltin},
		{AfterStmt: c.lowerStore, BeforeStmt: c.nameStore, BeforeExpr: c.lowerExpr, AfterExpr: c.lowerClosure},
		{AfterStmt: c.repairJump, BeforeExpr: c.repairLiteral},
	} {
		chunk = syntax.Walk(chunk, pass)
	}
	proto, err := lua.Compile(chunk, name)
	if err != nil {
		return nil, c.describe(err)
	}
	if err := c.patch(proto); err != nil {
		return nil, err
	}
	proto.IsVarArg &^= lua.VarArgNeedsArg // the main chunk has no arg table
	return &sandbox.Program{Proto: proto, SourceSize: len(src), Size: c.size + 2*len(src)}, nil
}

type compiler struct {
	reach       reach
	assigned    map[string]bool // globals
	usesVarargs map[*ast.FunctionExpr]bool
	storeNames  map[ast.Stmt]string

	operands  map[*ast.FunctionExpr]int // how many stand-ins each has
	standIns  map[lua.LValue]lua.LValue
	isStandIn map[ast.Expr]bool

	notes []note
	size  int // of the bytecode and operations, roughly
}

func (c *compiler) describe(err error) error {
	e, ok := errors.AsType[*lua.CompileError](err)
	switch {
	case !ok:
		return &syntax.Error{Err: err}
	case strings.Contains(e.Message, "too many local variables") || e.Message == "register overflow":
		return syntax.Exceeded(c.line(e.Line), "the function's local variables and temporaries: register", 200)
	}
	return &syntax.Error{Line: c.line(e.Line), Err: errors.New(e.Message)}
}

// lowerExpr replaces e, if it needs the sandbox, with a call of an operation.
func (c *compiler) lowerExpr(e ast.Expr, scope *syntax.Scope) ast.Expr {
	switch e := e.(type) {
	case *ast.IdentExpr, *ast.AttrGetExpr:
		return c.lowerRead(e, scope)
	case *ast.TableExpr:
		return c.lowerConstructor(e)
	case *ast.StringConcatOpExpr:
		return c.lowerConcat(e)
	case *ast.UnaryLenOpExpr:
		return c.call(e, sandbox.Length(syntax.Name(e.Expr)), e.Expr)
	case *ast.ArithmeticOpExpr:
		return c.lowerProduct(e)
	}
	return e
}
