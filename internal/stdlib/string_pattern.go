package stdlib

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/goluakube/go-luakube/internal/pattern"
	"github.com/goluakube/go-luakube/internal/sandbox"
	"github.com/goluakube/go-luakube/internal/value"
)

// A search is a pattern being matched for a script.
type search struct {
	pattern.Matcher
	s     *sandbox.State
	L     *lua.LState
	match pattern.Span
}

func newSearch(s *sandbox.State, L *lua.LState, subject, text string, canAnchor bool) *search {
	s.Step(8 + 2*min(len(text), pattern.MaxLength))
	return &search{
		Matcher: pattern.Matcher{Pattern: pattern.Compile(text, canAnchor), Subject: subject, Meter: &s.Meter},
		s:       s,
		L:       L,
	}
}

func (x *search) find(from int) bool {
	match, found, err := x.Find(from)
	if err != nil {
		x.L.RaiseError("%s", err.Error())
	}
	x.match = match
	return found
}

// captures returns the captures of the last match, or the match itself if the
// pattern has none.
func (x *search) captures() []pattern.Span {
	if spans := x.Captures(); len(spans) > 0 {
		return spans
	}
	return []pattern.Span{x.match}
}

func (x *search) text(span pattern.Span) string { return x.Subject[span.Start:span.End] }

func (x *search) value(span pattern.Span) lua.LValue {
	switch span.End {
	case pattern.Position:
		return integer(span.Start + 1)
	case pattern.Unfinished:
		x.L.RaiseError("unfinished capture")
	}
	return substring(x.s, x.text(span))
}

func (x *search) push(spans []pattern.Span) int {
	for _, span := range spans {
		x.L.Push(x.value(span))
	}
	return len(spans)
}

// searchStart returns the offset that argument 3 of find and match stands for.
func searchStart(L *lua.LState, subject string) int {
	return min(max(position(subject, optInt(L, 3, 1))-1, 0), len(subject))
}

func stringFind(s *sandbox.State, L *lua.LState) int {
	subject, text := checkString(L, 1), checkString(L, 2)
	from := searchStart(L, subject)
	if s.Scan(len(text)); lua.LVAsBool(L.Get(4)) || !strings.ContainsAny(text, "^$*+?.([%-") {
		at := strings.Index(subject[from:], text)
		if at < 0 {
			s.Scan((len(subject) - from) / 4)
			return push(L, lua.LNil)
		}
		s.Scan(at / 4)
		return push(L, integer(from+at+1), integer(from+at+len(text)))
	}
	x := newSearch(s, L, subject, text, true)
	if !x.find(from) {
		return push(L, lua.LNil)
	}
	return push(L, integer(x.match.Start+1), integer(x.match.End)) + x.push(x.Captures())
}

func stringMatch(s *sandbox.State, L *lua.LState) int {
	x := newSearch(s, L, checkString(L, 1), checkString(L, 2), true)
	if !x.find(searchStart(L, x.Subject)) {
		return push(L, lua.LNil)
	}
	return x.push(x.captures())
}

func stringGmatch(s *sandbox.State, L *lua.LState) int {
	subject, text := checkString(L, 1), checkString(L, 2)
	x, from := newSearch(s, L, subject, text, false), 0
	iterate := func(L *lua.LState) int {
		if x.L = L; !x.find(from) {
			from = len(subject) + 1
			return 0
		}
		from = max(x.match.End, x.match.Start+1)
		return x.push(x.captures())
	}
	// What the iterator holds is measured through its upvalues.
	size := 1024 + 64*min(len(text), pattern.MaxLength)
	s.Alloc(size)
	return push(L, L.NewClosure(iterate, lua.LString(subject), value.Weight(size)))
}

func stringGsub(s *sandbox.State, L *lua.LState) int {
	x := newSearch(s, L, checkString(L, 1), checkString(L, 2), true)
	replacement, limit := L.Get(3), optInt(L, 4, len(x.Subject)+1)
	L.CheckTypes(3, lua.LTString, lua.LTNumber, lua.LTTable, lua.LTFunction)
	template, isTemplate := sandbox.Text(replacement)

	out := newBuffer(s)
	s.Hold(64 * min(len(checkString(L, 2)), pattern.MaxLength)) // a replacement function may recurse
	count, copied := 0, 0
	for from := 0; count < limit && x.find(from); {
		count++
		out.write(x.Subject[copied:x.match.Start])
		if isTemplate {
			x.expand(&out, template)
		} else {
			out.write(x.replacement(replacement))
		}
		copied, from = x.match.End, max(x.match.End, x.match.Start+1)
		if x.Anchored() {
			break
		}
	}
	out.write(x.Subject[copied:])
	return push(L, out.finish(), integer(count))
}

// expand writes template with %0 to %9 replaced.
func (x *search) expand(out *buffer, template string) {
	for {
		before, after, found := strings.Cut(template, "%")
		if out.write(before); !found {
			return
		}
		if after == "" {
			x.L.RaiseError("invalid use of '%s' in replacement string", "%")
		}
		switch c := after[0]; {
		case c == '0':
			out.write(x.text(x.match))
		case c < '1' || c > '9':
			out.write(after[:1])
		case int(c-'1') < len(x.captures()):
			out.write(x.value(x.captures()[c-'1']).String())
		default:
			x.L.RaiseError("invalid capture index")
		}
		template = after[1:]
	}
}

// replacement asks a table or a function what to put for the last match.
func (x *search) replacement(source lua.LValue) string {
	var v lua.LValue
	if source.Type() == lua.LTTable {
		v = x.s.Index(x.L, source, x.value(x.captures()[0]), "")
	} else {
		x.L.Push(source)
		x.L.Call(x.push(x.captures()), 1)
		v = x.L.Get(-1)
		x.L.Pop(1)
	}
	if lua.LVIsFalse(v) {
		return x.text(x.match)
	}
	text, ok := sandbox.Text(v)
	if !ok {
		x.L.RaiseError("invalid replacement value (a %s)", v.Type())
	}
	return text
}
