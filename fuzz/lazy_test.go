package fuzz

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/goluakube/go-luakube/luaconv"
)

// tableTools is what the programs of lazyIsEager are made of. It keeps clear of
// gopher-lua's own faults, since the eager side runs on a plain state.
const tableTools = `
local kube, obj = require("kube"), ...
local t, held, log = obj, "held", { "log" }
local function note(v)
  if v == nil or type(v) == "table" then v = type(v) end
  log[#log + 1] = v
end
local function isList(v) return getmetatable(v) == getmetatable(kube.array()) end
local function keys(v)
  local found = {}
  for k in pairs(v) do found[#found + 1] = k end
  table.sort(found)
  return found
end
local function key(n)
  if isList(t) then return n % (#t + 1) + 1 end
  local found = keys(t)
  return found[n % (#found + 1) + 1] or "k" .. n % 3
end
local function clone(v)
  if type(v) ~= "table" then return v end
  local copy = {}
  for k, x in pairs(v) do copy[k] = clone(x) end
  return setmetatable(copy, getmetatable(v))
end
local function finite(v, above) -- not by pcall, which detaches a plain state's upvalues
  if type(v) ~= "table" then return true end
  if above[v] then return false end
  above[v] = true
  for _, x in pairs(v) do if not finite(x, above) then return false end end
  above[v] = nil
  return true
end
local function rank(v)
  if type(v) == "string" or type(v) == "boolean" then return type(v) .. tostring(v) end
  return type(v)
end
local function enter(k) local v = t[k] if type(v) == "table" then t = v end end
local function take(v) if v ~= nil then held = v end end
local function put(k, v) if not isList(t) or type(k) == "number" then t[k] = v end end
local function remove(k) if not isList(t) then t[k] = nil elseif t[k] ~= nil then note(table.remove(t, k)) end end
`

func (c *choices) tableOperation(ordered bool) string {
	key := fmt.Sprintf("key(%d)", c.below(100))
	if c.below(3) == 0 { // without iterating first
		key = pick(c, quote(c.text()), "(isList(t) and #t > 1 and 2 or 'a')")
	}
	switch c.below(15) {
	case 0, 1, 2:
		return "enter(" + key + ")"
	case 3:
		return "t = obj"
	case 4:
		return "note(t[" + key + "]) note(rawget(t, " + key + ")) note(#t) note(next(t) == nil)"
	case 5:
		return "put(" + key + ", " + pick(c, "1", "'x'", "kube.null", "kube.array()", "kube.object()", "held") + ")"
	case 6:
		return "remove(" + key + ")"
	case 7:
		return "take(t[" + key + "])"
	case 8:
		return fmt.Sprintf("if isList(t) then table.insert(t, key(%d), held) end", c.below(100))
	case 9:
		return "if isList(t) then table.sort(t, function(a, b) return rank(a) < rank(b) end) end"
	case 10:
		return "for i, v in ipairs(t) do note(v) end note(select('#', unpack(t)))"
	case 11:
		return "if not isList(t) then for k, v in pairs(t) do if type(v) == 'string' then t[k] = nil end end end"
	}
	if ordered {
		return "for k, v in pairs(t) do note(k) note(v) end"
	}
	// A copy's keys are in no promised order.
	return pick(c, "take(kube.copy(t))", "if finite(t, {}) then take(clone(t)) end")
}

var lazyIsEager property = func(c *choices) string {
	input := object{"a": c.object(4), "b": c.tree(3)}
	ordered := c.below(2) == 0
	var program strings.Builder
	for range c.below(30) {
		program.WriteString(c.tableOperation(ordered) + "\n")
	}
	src := tableTools + program.String() + "return { obj = obj, log = log }"
	want, wantErr := eager(src, input)
	got, gotErr := lazy(src, input)
	if errors.Is(gotErr, luaconv.ErrLimit) {
		return "" // a table that is put into itself twice over; the two limits differ
	}
	isCycle := func(err error) bool { return err != nil && strings.Contains(err.Error(), "cycle") }
	if wantErr != nil || gotErr != nil {
		if isCycle(wantErr) && isCycle(gotErr) {
			return ""
		}
		return fmt.Sprintf("%seager: %v\nlazy: %v", &program, wantErr, gotErr)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		return fmt.Sprintf("%s(-eager +lazy):\n%s", &program, diff)
	}
	return ""
}

func TestLazyIsEager(t *testing.T) { lazyIsEager.check(t) }
func FuzzLazyIsEager(f *testing.F) { lazyIsEager.fuzz(f) }
