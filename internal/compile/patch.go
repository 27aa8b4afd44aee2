package compile

import (
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"github.com/goluakube/go-luakube/internal/syntax"
)

// Some things cannot be said in a tree: a constant that is a Go function, or
// which upvalues to close. A pass says them in a note, and gives a node the
// note's number as a negative line. The compiler copies lines to the
// instructions that it emits, where patch finds them.
type note struct {
	line int // the real one

	constant  lua.LValue // load this instead of reading the placeholder
	closes    bool       // close upvalues instead of loading nil...
	closeFrom int        // ...from this register up
	callee    string     // what messages call the function
}

// placeholder is the global whose reads become constants. Like all our names
// it cannot be spelt in Lua.
const placeholder = "(constant)"

func (c *compiler) annotate(node ast.PositionHolder, where ast.PositionHolder, n note) {
	n.line = c.line(where.Line())
	c.notes = append(c.notes, n)
	node.SetLine(-len(c.notes))
}

// line returns the real line for a node's line.
func (c *compiler) line(line int) int {
	if line < 0 {
		return c.notes[-line-1].line
	}
	return line
}

// constant returns an expression for any value.
func (c *compiler) constant(where ast.PositionHolder, v lua.LValue) ast.Expr {
	e := &ast.IdentExpr{Value: placeholder}
	c.annotate(e, where, note{constant: v})
	return e
}

// operand replaces a literal with a string that stands for it, which the
// compiler can encode in the instruction that uses it.
func (c *compiler) operand(e *ast.Expr, scope *syntax.Scope) {
	const maxOperands = 200 // an instruction reaches the first 256 constants
	v := literal(*e)
	if v == nil || c.operands[scope.Func] == maxOperands {
		return
	}
	c.operands[scope.Func]++
	name := fmt.Sprintf("(operand %d)", len(c.standIns))
	standIn := syntax.At(*e, &ast.StringExpr{Value: name})
	c.standIns[lua.LString(name)], c.isStandIn[standIn], *e = v, true, standIn
}

// The layout of an instruction: opcode, A, then Bx.
const (
	opcodeShift = 26
	aShift      = 18
	aMask       = 0xff << aShift

	// Beyond these the compiler's operands overflow unnoticed.
	maxInstructions = 1<<17 - 1
	maxUpvalues     = 255
)

func opcode(instruction uint32) int { return int(instruction >> opcodeShift) }

func encode(op int, operands uint32) uint32 { return uint32(op)<<opcodeShift | operands }

// patch carries out the notes in p and the functions within it.
func (c *compiler) patch(p *lua.FunctionProto) error {
	p.LineDefined = c.line(p.LineDefined)
	switch {
	case len(p.Code) > maxInstructions/2: // a jump's label, of which there can be two for an instruction, must fit as well
		return syntax.Exceeded(p.LineDefined, "the function's instruction", maxInstructions/2)
	case len(p.DbgUpvalues) > maxUpvalues:
		return syntax.Exceeded(p.LineDefined, "the function's upvalue", maxUpvalues)
	}
	// The compiler's slices have room for a thousand instructions.
	p.Code, p.DbgSourcePositions = slices.Clone(p.Code), slices.Clone(p.DbgSourcePositions)
	p.DbgCalls = slices.Clone(p.DbgCalls)
	c.size += 1024 + 96*len(p.Code)

	for i, constant := range p.Constants {
		if v, ok := c.standIns[constant]; ok {
			p.Constants[i] = v
		}
	}
	for i, call := range p.DbgCalls {
		if line := p.DbgSourcePositions[call.Pc]; line < 0 && c.notes[-line-1].callee != "" {
			p.DbgCalls[i].Name = c.notes[-line-1].callee
		}
	}
	for pc, line := range p.DbgSourcePositions {
		if line >= 0 {
			continue
		}
		n := c.notes[-line-1]
		p.DbgSourcePositions[pc] = n.line
		switch op := opcode(p.Code[pc]); {
		case op == lua.OP_GETGLOBAL:
			p.Code[pc] = encode(lua.OP_LOADK, p.Code[pc]&aMask|uint32(len(p.Constants)))
			p.Constants = append(p.Constants, n.constant)
		case op == lua.OP_LOADNIL && n.closes:
			p.Code[pc] = encode(lua.OP_CLOSE, uint32(n.closeFrom)<<aShift)
			if opcode(p.Code[pc+1]) == lua.OP_CLOSE { // the compiler's own attempt
				p.Code[pc+1] = encode(lua.OP_NOP, 0)
			}
		}
	}
	for _, inner := range p.FunctionPrototypes {
		if err := c.patch(inner); err != nil {
			return err
		}
	}
	return nil
}
