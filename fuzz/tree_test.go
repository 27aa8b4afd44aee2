package fuzz

import (
	"encoding/binary"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
)

type (
	object = map[string]any
	list   = []any
)

func (c *choices) bits() uint64 {
	var b [8]byte
	for i := range b {
		b[i] = byte(c.below(256))
	}
	return binary.LittleEndian.Uint64(b[:])
}

func (c *choices) text() string {
	if c.below(4) > 0 {
		return pick(c, "a", "b", "name", "spec", "status", "metadata", "", "1", "*.example.com", "a.b", "__index", "n", "é\x00\"\\<", "yes")
	}
	runes := make([]rune, c.below(12))
	for i := range runes {
		runes[i] = rune(c.below(256) << c.below(7))
	}
	return string(runes)
}

func (c *choices) scalar() any {
	switch c.below(8) {
	case 0:
		return int64(c.below(9) - 2)
	case 1:
		return nil
	case 2:
		return c.below(2) == 0
	case 3: // neighbours here round to the same float
		return pick[int64](c, 1<<53, -1<<53, 1<<60, math.MaxInt64-2, math.MinInt64+2) + int64(c.below(5)-2)
	case 4:
		return int64(c.bits())
	case 5:
		if f := math.Float64frombits(c.bits()); c.below(2) == 0 && !math.IsNaN(f) && !math.IsInf(f, 0) {
			return f
		}
		return pick(c, 0, 1, 1000, math.Copysign(0, -1), 0.1, 1<<53, 1<<60, 1<<63, 1<<64, 1e21, 5e-324)
	}
	return c.text()
}

// tree returns any JSON value, with many that are empty, null or large.
func (c *choices) tree(depth int) any {
	switch kind := c.below(5); {
	case depth == 0 || kind < 2:
		return c.scalar()
	case kind == 2:
		items := make(list, c.size())
		for i := range items {
			items[i] = c.tree(depth - 1)
		}
		return items
	}
	return c.object(depth)
}

// size is now and then beyond where a table changes its layout.
func (c *choices) size() int {
	if n := c.below(24); n < 23 {
		return n % 5
	}
	return 17 + c.below(80)
}

func (c *choices) object(depth int) object {
	o := object{}
	for i := range c.size() {
		key := c.text()
		if i > 8 {
			key += fmt.Sprint(i)
		}
		o[key] = c.tree(depth - 1)
	}
	return o
}

func sortedKeys(o object) []string { return slices.Sorted(maps.Keys(o)) }

// scribble overwrites every map and slice in a tree.
func scribble(tree any) {
	switch v := tree.(type) {
	case object:
		for _, field := range v {
			scribble(field)
		}
		clear(v)
		v["scribbled"] = true
	case list:
		for i := range v {
			scribble(v[i])
			v[i] = "scribbled"
		}
	}
}

// quote spells any bytes as a Lua string.
func quote(s string) string {
	var b strings.Builder
	for _, c := range []byte(s) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' {
			fmt.Fprintf(&b, `\%03d`, c)
		} else {
			b.WriteByte(c)
		}
	}
	return `"` + b.String() + `"`
}
