package value

import (
	"encoding/binary"
	"maps"
	"unicode/utf8"
)

// clonePlain copies a tree of nothing but valid Go JSON values, at most room
// levels deep, and gives up on any other. Nearly all of a large result is such
// a tree, and only an error needs the path that the general copy keeps.
func (h *Heap) clonePlain(v any, room int) (_ any, ok bool) {
	switch t := v.(type) {
	case nil, bool, int64:
		return v, true
	case string:
		h.Hold(len(t))
		return v, isUTF8(t)
	case float64:
		return v, checkFinite(t) == nil
	case map[string]any:
		return h.clonePlainMap(t, room-1)
	case []any:
		if t == nil || room == 0 {
			return v, t == nil
		}
		h.Hold(copiedListSize(len(t)))
		h.Step(1 + len(t)/2)
		out := make([]any, len(t))
		for i, item := range t {
			if out[i], ok = h.clonePlain(item, room-1); !ok {
				return nil, false
			}
		}
		return out, true
	}
	return nil, false
}

func (h *Heap) clonePlainMap(m map[string]any, room int) (_ map[string]any, ok bool) {
	out, size := maps.Clone(m), copiedMapSize(len(m))
	if h.Step(1 + len(m)/2); room < 0 {
		return nil, false
	}
	for name, v := range m {
		size += len(name)
		switch s := v.(type) {
		case nil, bool, int64:
			ok = true
		case string:
			size, ok = size+len(s), isUTF8(s)
		default:
			h.Hold(size)
			size = 0
			out[name], ok = h.clonePlain(v, room)
		}
		if !ok || !isUTF8(name) {
			return nil, false
		}
	}
	h.Hold(size)
	return out, true
}

// isUTF8 is utf8.ValidString with a quick way for ASCII: words that may
// overlap, so that a short string takes no loop.
func isUTF8(s string) bool {
	var bits uint64
	switch n := len(s); {
	case n >= 8:
		for i := 0; i < n-8; i += 8 {
			bits |= binary.LittleEndian.Uint64([]byte(s[i : i+8]))
		}
		bits |= binary.LittleEndian.Uint64([]byte(s[n-8:]))
	case n >= 4:
		bits = uint64(binary.LittleEndian.Uint32([]byte(s[:4])) | binary.LittleEndian.Uint32([]byte(s[n-4:])))
	case n > 0:
		bits = uint64(s[0] | s[n/2] | s[n-1])
	}
	return bits&0x8080808080808080 == 0 || utf8.ValidString(s)
}
