package stdlib

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/goluakube/go-luakube/internal/sandbox"
)

func stringLibrary() map[string]any {
	return library(map[string]function{
		"byte":    stringByte,
		"char":    stringChar,
		"find":    stringFind,
		"format":  stringFormat,
		"gfind":   stringGmatch,
		"gmatch":  stringGmatch,
		"gsub":    stringGsub,
		"len":     stringLen,
		"lower":   transform(shiftCase('A', 'a')),
		"match":   stringMatch,
		"rep":     stringRep,
		"reverse": transform(slices.Reverse[[]byte]),
		"sub":     stringSub,
		"upper":   transform(shiftCase('a', 'A')),
	})
}

// position makes a position that counts from the end count from the start.
func position(text string, i int) int {
	if i < 0 {
		return max(0, len(text)+i+1)
	}
	return i
}

// slice returns the bytes from first to last, both counted from one.
func slice(text string, first, last int) string {
	first, last = max(first, 1), min(last, len(text))
	if first > last {
		return ""
	}
	return text[first-1 : last]
}

func stringSub(s *sandbox.State, L *lua.LState) int {
	text := checkString(L, 1)
	return push(L, substring(s, slice(text, position(text, checkInt(L, 2)), position(text, optInt(L, 3, -1)))))
}

func stringByte(s *sandbox.State, L *lua.LState) int {
	text := checkString(L, 1)
	first := position(text, optInt(L, 2, 1))
	part := slice(text, first, position(text, optInt(L, 3, first)))
	checkCount(s, L, len(part))
	for i := range len(part) {
		L.Push(integer(int(part[i])))
	}
	return len(part)
}

func stringChar(s *sandbox.State, L *lua.LState) int {
	s.AllocString(L.GetTop())
	text := make([]byte, L.GetTop())
	for i := range text {
		c := checkInt(L, i+1)
		if c < 0 || c > 255 {
			L.ArgError(i+1, "invalid value")
		}
		text[i] = byte(c)
	}
	return push(L, lua.LString(text))
}

func stringLen(_ *sandbox.State, L *lua.LState) int {
	return push(L, integer(len(checkString(L, 1))))
}

func stringRep(s *sandbox.State, L *lua.LState) int {
	text, n := checkString(L, 1), max(0, checkInt(L, 2))
	s.AllocString(toInt(float64(len(text)) * float64(n)))
	return push(L, lua.LString(strings.Repeat(text, n)))
}

// transform returns a function that edits a copy of its argument in place.
func transform(edit func([]byte)) function {
	return func(s *sandbox.State, L *lua.LState) int {
		text := checkString(L, 1)
		s.Scan(len(text))
		s.AllocString(len(text))
		edited := []byte(text)
		edit(edited)
		return push(L, lua.LString(edited))
	}
}

// shiftCase changes only ASCII letters, so other bytes survive.
func shiftCase(from, to byte) func([]byte) {
	return func(text []byte) {
		for i, c := range text {
			if c-from < 26 {
				text[i] = c - from + to
			}
		}
	}
}
