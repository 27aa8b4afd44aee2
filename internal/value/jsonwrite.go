package value

import (
	"bytes"
	"encoding/json"
	"strconv"
)

// Marshal spells an exported tree byte for byte as json.Marshal would. The
// size of the text stays held.
func (h *Heap) Marshal(tree any) []byte {
	var room [1024]byte
	return bytes.Clone(h.appendJSON(room[:0], tree))
}

func (h *Heap) appendJSON(b []byte, tree any) []byte {
	if isNull(tree) {
		return append(b, "null"...)
	}
	switch v := tree.(type) {
	case string:
		return h.appendString(b, v)
	case int64:
		return strconv.AppendInt(b, v, 10)
	case bool:
		return strconv.AppendBool(b, v)
	case []any:
		b = append(b, '[')
		for i, item := range v {
			if i > 0 {
				b = append(b, ',')
			}
			b = h.appendJSON(b, item)
		}
		return append(b, ']')
	case map[string]any, Record:
		fields, mark := h.stackSorted(v)
		b = append(b, '{')
		for i, f := range fields {
			if i > 0 {
				b = append(b, ',')
			}
			b = h.appendJSON(append(h.appendString(b, f.Name), ':'), f.Value)
		}
		h.popFields(mark)
		return append(b, '}')
	}
	return h.appendMarshalled(b, tree)
}

var needsEscape = func() (set [256]bool) {
	for c := range set {
		set[c] = c < ' ' || c > '~' || c == '"' || c == '\\' || c == '<' || c == '>' || c == '&'
	}
	return set
}()

func (h *Heap) appendString(b []byte, s string) []byte {
	escapes := 0
	for i := range len(s) {
		if needsEscape[s[i]] {
			escapes++
		}
	}
	h.Hold(len(s) + escapes*len(`\u0000`))
	if escapes > 0 {
		return h.appendMarshalled(b, s)
	}
	return append(append(append(b, '"'), s...), '"')
}

func (h *Heap) appendMarshalled(b []byte, scalar any) []byte {
	h.Step(8)
	text, err := json.Marshal(scalar)
	if err != nil {
		panic(&Error{Err: err})
	}
	return append(b, text...)
}
