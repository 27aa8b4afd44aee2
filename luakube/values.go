package luakube

import (
	"strconv"
	"time"

	lua "github.com/yuin/gopher-lua"

	"github.com/goluakube/go-luakube/internal/value"
)

// tag is kube.object and kube.array.
func (c call) tag(kind value.Kind) int {
	arg := c.arg(1, "argument")
	switch {
	case arg == nil && kind == value.Object:
		return c.result(value.Record{})
	case arg == nil:
		return c.result([]any{})
	case !arg.isTable():
		arg.want("a table")
	}
	if err := c.heap.Tag(c.L.Get(1), kind); err != nil {
		arg.fail(err)
	}
	return c.same(c.L.Get(1))
}

func (c call) copy() int { return c.result(c.L.Get(1)) }

func (c call) get() int {
	v := c.L.Get(1)
	for _, name := range c.pathArg() {
		var key lua.LValue = lua.LString(name)
		if value.Len(v) > 0 {
			if i, err := strconv.Atoi(name); err == nil {
				key = lua.LNumber(i)
			}
		}
		v = value.Child(v, key)
	}
	if v == lua.LNil || v == value.Null {
		return c.same(c.L.Get(3))
	}
	return c.same(v)
}

func (c call) parseTime() int { return c.result(c.requiredArg(1, "argument").time().Unix()) }

func (n *node) time() time.Time {
	t, err := time.Parse(time.RFC3339, n.string())
	if n.heap.Step(8); err != nil {
		n.want("an RFC 3339 time")
	}
	return t
}
