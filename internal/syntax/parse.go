// Package syntax parses Lua within stated limits, and walks the result.
package syntax

import (
	"errors"
	"fmt"
	"strings"

	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"

	"github.com/goluakube/go-luakube/internal/budget"
	"github.com/goluakube/go-luakube/internal/value"
)

// An Error is a fault in a script's source.
type Error struct {
	Line int // 0 if it is the script as a whole
	Err  error
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// Errorf returns the error for a fault at a line.
func Errorf(line int, format string, args ...any) *Error {
	return &Error{line, fmt.Errorf(format, args...)}
}

// Exceeded returns the error for a script that is past a limit.
func Exceeded(line int, what string, limit any) *Error {
	return Errorf(line, "%s %w (%v)", what, budget.ErrLimit, limit)
}

// MaxSource is the size of the largest script.
const MaxSource = 256 << 10

// Parse returns the statements of src. The error is an *Error.
func Parse(src string) ([]ast.Stmt, error) {
	if len(src) > MaxSource {
		return nil, Exceeded(0, "source size", budget.Size(MaxSource))
	}
	src = strings.TrimPrefix(src, "\ufeff")
	chunk, err := parse.Parse(strings.NewReader(src), "")
	if err != nil {
		return nil, describe(err, src)
	}
	if err := checkLimits(chunk); err != nil {
		return nil, err
	}
	return chunk, nil
}

func describe(err error, src string) *Error {
	e, ok := errors.AsType[*parse.Error](err)
	switch {
	case !ok:
		return &Error{0, err}
	case strings.HasPrefix(src, "\xff\xfe") || strings.HasPrefix(src, "\xfe\xff"):
		return Errorf(1, "the script is UTF-16; save it as UTF-8")
	case e.Pos.Line == parse.EOF:
		lastLine := 1 + strings.Count(strings.TrimRight(src, " \t\r\n"), "\n")
		return Errorf(lastLine, "%s at the end of the script", e.Message)
	}
	return Errorf(e.Pos.Line, "%s near %q", e.Message, value.Shorten(e.Token, 40))
}

// IsLocalFunction tells "local function f" from "local f = function", for
// which the parser builds the same tree. Only the first gets a last line.
func IsLocalFunction(s *ast.LocalAssignStmt) bool { return s.LastLine() != 0 }
