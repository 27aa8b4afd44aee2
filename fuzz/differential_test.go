package fuzz

import (
	"encoding/hex"
	"fmt"
	"math/rand"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/goluakube/go-luakube/luavm"
)

// observed wraps a program in a chunk that returns, in hexadecimal, what it
// passed to out and whether it failed. Messages are left out: they differ.
func observed(program string) string {
	return `local log = {}
local function out(...)
  local failed = ... == false and select("#", ...) == 2
  for i = 1, select("#", ...) do
    local v = select(i, ...)
    if type(v) == "table" or type(v) == "function" or failed and i == 2 and type(v) == "string" and #v > 12 then v = type(v) end
    log[#log + 1] = type(v):sub(1, 1) .. tostring(v)
  end
  log[#log + 1] = "\n"
end
out((pcall(function()
` + program + `
end)))
return (table.concat(log, " "):gsub(".", function(c) return ("%02x"):format(c:byte()) end))`
}

// reference runs chunks on real Lua, each with globals of its own.
func reference(t *testing.T, binary string, chunks []string) []string {
	t.Helper()
	var driver strings.Builder
	for _, chunk := range chunks {
		fmt.Fprintf(&driver, "%d\n%s", len(chunk), chunk)
	}
	cmd := exec.CommandContext(t.Context(), binary, "-e", `
		for size in io.lines() do
		  local src, env = io.read(tonumber(size)), setmetatable({}, { __index = _G })
		  print((setfenv and setfenv(assert(loadstring(src)), env) or assert(load(src, "chunk", "t", env)))())
		end`)
	cmd.Stdin, cmd.Stderr = strings.NewReader(driver.String()), os.Stderr
	out, err := cmd.Output()
	results := strings.Fields(string(out))
	if err != nil || len(results) != len(chunks) {
		t.Fatalf("%s: %v, at\n%s", binary, err, chunks[min(len(results), len(chunks)-1)])
	}
	return results
}

func TestAgreesWithLua(t *testing.T) {
	for _, kind := range []struct {
		name, binary string
		generate     func(*choices) string
	}{
		{"programs", "lua5.1", func(c *choices) string { return c.program(false) }},
		{"patterns", "lua5.1", (*choices).patternCall},
		{"formats", "lua5.1", (*choices).formatCall},
		{"goto", "lua5.2", func(c *choices) string { return c.program(true) }},
	} {
		t.Run(kind.name, func(t *testing.T) {
			if _, err := exec.LookPath(kind.binary); err != nil && os.Getenv("LUAKUBE_TEST_ALL") == "" {
				t.Skip(kind.binary, "is not installed")
			}
			const batch = 1000
			r := rand.New(rand.NewSource(*seed))
			for done := 0; done < *count; done += batch {
				programs, chunks := make([]string, min(batch, *count-done)), []string{}
				for i := range programs {
					programs[i] = kind.generate(new(append(randomChoices(r), randomChoices(r)...)))
					chunks = append(chunks, observed(programs[i]))
				}
				for i, want := range reference(t, kind.binary, chunks) {
					var got string
					if err := run(chunks[i], luavm.Call{Results: list{&got}}); err != nil || got != want {
						t.Fatalf("%s\nerror: %v\n got: %q\nwant: %q", programs[i], err, must(hex.DecodeString(got)), must(hex.DecodeString(want)))
					}
				}
			}
		})
	}
}
