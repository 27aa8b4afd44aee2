package value

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode/utf8"
)

// jsonText is JSON that is parsed when something first looks at it.
type jsonText struct {
	raw  []byte // of a whole input, or
	part string // of one of its fields, already checked
	path Path

	parsed any
	done   bool
}

// The fields of a document larger than this are parsed one by one, on demand.
const maxParsedAtOnce = 2048

func (t *jsonText) value(h *Heap) any {
	if t.done {
		return t.parsed
	}
	mark := h.Held()
	p := parser{Heap: h, text: t.part, path: t.path}
	if t.part == "" {
		h.Hold(len(t.raw))
		p.text, p.postpone = string(t.raw), len(t.raw) > maxParsedAtOnce
	}
	t.parsed, t.done = p.document(), true
	h.Keep(mark)
	return t.parsed
}

// ParseJSON returns the tree that text spells. Its size stays held.
func (h *Heap) ParseJSON(text string) any {
	p := parser{Heap: h, text: text, detach: true}
	return p.document()
}

// A parser reads JSON several times as fast as encoding/json, keeps large
// integers, and charges as it goes.
type parser struct {
	*Heap
	text string
	pos  int
	path Path // of the document

	depth    int
	postpone bool // leave the containers in the root as jsonText
	detach   bool // copy strings, so that they do not keep the text alive
	skipping bool // check, but build nothing
}

func (p *parser) document() any {
	defer p.popFields(len(p.fields)) // after a failure
	p.Scan(len(p.text))
	v := p.value()
	if p.peek(); p.pos < len(p.text) {
		p.unexpected()
	}
	return v
}

func (p *parser) fail(err error) { panic(&Error{Path: p.path, Err: err}) }

func (p *parser) unexpected() {
	if p.pos >= len(p.text) {
		p.fail(fmt.Errorf("%w: the JSON text ends early", ErrUnsupported))
	}
	p.fail(fmt.Errorf("%w: unexpected %q at byte %d of the JSON text", ErrUnsupported, p.text[p.pos:p.pos+1], p.pos+1))
}

// peek skips white space and returns the next byte, or 0 at the end.
func (p *parser) peek() byte {
	for ; p.pos < len(p.text); p.pos++ {
		if c := p.text[p.pos]; c > ' ' || c != ' ' && c != '\n' && c != '\t' && c != '\r' {
			return c
		}
	}
	return 0
}

func (p *parser) accept(c byte) bool {
	if p.peek() != c {
		return false
	}
	p.pos++
	return true
}

func (p *parser) expect(c byte) {
	if !p.accept(c) {
		p.unexpected()
	}
}

func (p *parser) value() any {
	switch p.peek() {
	case '{', '[':
		return p.container()
	case '"':
		if s := p.string(); !p.skipping {
			return s
		}
		return nil
	case 't':
		return p.literal("true", true)
	case 'f':
		return p.literal("false", false)
	case 'n':
		return p.literal("null", nil)
	}
	return p.number()
}

func (p *parser) literal(word string, v any) any {
	if !strings.HasPrefix(p.text[p.pos:], word) {
		p.unexpected()
	}
	p.pos += len(word)
	return v
}

// container stacks the children first, so as to allocate once.
func (p *parser) container() any {
	if p.postpone && p.depth == 1 && !p.skipping {
		start := p.pos
		p.skipping = true
		p.container()
		p.skipping = false
		return &jsonText{part: p.text[start:p.pos], path: p.path}
	}
	if p.depth++; p.depth > MaxDepth {
		p.fail(errTooDeep)
	}
	isObject, end := p.text[p.pos] == '{', p.text[p.pos]+2 // '{'+2 is '}' and '['+2 is ']'
	p.pos++
	mark := len(p.fields)
	for more := !p.accept(end); more; {
		var f Field
		if isObject {
			f.Name = p.string()
			p.expect(':')
		}
		if f.Value = p.value(); !p.skipping {
			p.Hold(mapFieldSize)
			p.fields = append(p.fields, f)
		}
		if more = p.accept(','); !more {
			p.expect(end)
		}
	}
	p.depth--
	if p.skipping {
		return nil
	}
	children := p.fields[mark:]
	defer p.popFields(mark)
	if isObject {
		p.Hold(copiedMapSize(len(children)))
		return children.toMap()
	}
	list := make([]any, len(children))
	for i, f := range children {
		list[i] = f.Value
	}
	return list
}

func (p *parser) string() string {
	p.expect('"')
	start, escaped, ascii := p.pos, false, true
	text := p.text
	i := start
	for ; i < len(text) && text[i] != '"' && text[i] >= ' '; i++ {
		if text[i] == '\\' {
			escaped = true
			i++
		} else if text[i] >= utf8.RuneSelf {
			ascii = false
		}
	}
	if p.pos = i; i >= len(text) || text[i] != '"' {
		p.unexpected()
	}
	p.pos++
	s := text[start:i]
	if !ascii && !utf8.ValidString(s) {
		p.fail(fmt.Errorf("%w: invalid UTF-8 in %s", ErrUnsupported, quote(s)))
	}
	if escaped {
		return p.unescape(start-1, i+1)
	}
	if p.detach {
		p.Hold(len(s))
		return strings.Clone(s)
	}
	return s
}

func (p *parser) unescape(start, end int) (s string) {
	p.Step(16)
	if err := json.Unmarshal([]byte(p.text[start:end]), &s); err != nil {
		p.fail(fmt.Errorf("%w: the string at byte %d of the JSON text: %w", ErrUnsupported, start+1, err))
	}
	return s
}

func (p *parser) number() any {
	start := p.pos
	p.skip("-")
	if !p.skip("0") {
		p.digits()
	}
	if p.skip(".") {
		p.digits()
	}
	if p.skip("eE") {
		p.skip("+-")
		p.digits()
	}
	if p.skipping {
		return nil
	}
	n, err := parseNumber(p.text[start:p.pos])
	if err != nil {
		p.fail(err)
	}
	return n
}

// skip passes over the next byte if it is the first or the last in set.
func (p *parser) skip(set string) bool {
	if p.pos >= len(p.text) || p.text[p.pos] != set[0] && p.text[p.pos] != set[len(set)-1] {
		return false
	}
	p.pos++
	return true
}

func (p *parser) digits() {
	start := p.pos
	for p.pos < len(p.text) && isDigit(p.text[p.pos]) {
		p.pos++
	}
	if p.pos == start {
		p.unexpected()
	}
}
