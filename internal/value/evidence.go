package value

import (
	_ "embed"
	"encoding/json"
	"strings"
	"sync"
)

// evidence is what is known about one path of a result.
type evidence struct {
	inputs   []any // the inputs' containers at the path
	original any   // the destination's, at the path
	similar  *shape
	schema   *Schema
	builtin  *Schema // from k8s.io/api
}

func (known *evidence) kind(h *Heap) Kind {
	if kind := known.schema.kind(); kind != Bare {
		return kind
	}
	if len(known.inputs) > 0 {
		kind, _ := KindOf(known.inputs[0])
		return kind
	}
	if kind := known.similar.kind(h); kind != Bare {
		return kind
	}
	return known.builtin.kind()
}

// evidenceAt returns the evidence for the first depth steps of the trail.
// Frames remember theirs, so that many empty tables share the work.
func (e *exporter) evidenceAt(depth int) *evidence {
	if depth < len(e.frames) && e.frames[depth].known != nil {
		return e.frames[depth].known
	}
	known := &evidence{}
	if depth == 0 {
		for _, input := range e.options.Inputs {
			known.inputs = appendContainer(known.inputs, e.Read(input))
		}
		known.original, known.similar, known.schema = e.original, &shape{values: known.inputs}, e.options.Schema
	} else {
		parent, step := e.evidenceAt(depth-1), e.frames[depth-1].at
		for _, input := range parent.inputs {
			known.inputs = appendContainer(known.inputs, e.follow(input, step))
		}
		known.original = e.follow(parent.original, step)
		known.similar, known.schema = parent.similar.child(step), parent.schema.child(step)
		known.builtin = e.builtinAt(depth, parent.builtin)
	}
	if depth < len(e.frames) {
		e.frames[depth].known = known
	}
	return known
}

func (h *Heap) follow(v any, step Step) any {
	switch {
	case step.Index < 0:
		return h.Get(v, step.Key)
	case step.Index < Len(v):
		return h.Item(v, step.Index)
	}
	return nil
}

// copied returns the kind of the empty container that a bare {} is a copy of.
func (known *evidence) copied() Kind {
	// A script that builds a part anew means {} as a placeholder, even where the
	// input is empty too. One that copies goes through the original with pairs.
	if t, ok := known.original.(*Table); ok && t.traversed && IsEmpty(t) {
		return t.kind
	}
	for _, input := range known.inputs {
		if kind, _ := KindOf(input); kind != Bare && IsEmpty(input) {
			return kind
		}
	}
	return Bare
}

func appendContainer(values []any, v any) []any {
	if _, ok := KindOf(v); ok {
		return append(values, v)
	}
	return values
}

// podTemplateJSON is the schema of the objects and lists in a PodTemplateSpec.
// It stands in for k8s.io/api, which luaconv must not import.
//
//go:generate go test . -run TestPodTemplateSchema -update
//go:embed podtemplate.json
var podTemplateJSON []byte

var podTemplate = sync.OnceValue(func() *Schema {
	var s Schema
	if err := json.Unmarshal(podTemplateJSON, &s); err != nil {
		panic(err)
	}
	return &s
})

// builtinAt follows a Kubernetes type down one step, or recognises where one
// starts: at an object's metadata, at a template, or beside a pod's containers.
func (e *exporter) builtinAt(depth int, parent *Schema) *Schema {
	f := e.frames[depth-1]
	if s := parent.child(f.at); s != nil {
		return s
	}
	switch key := f.at.Key; {
	case key == "metadata" && (depth == 1 || e.Get(f.owner, "kind") != nil):
		return podTemplate().Properties[key]
	case key == "template" || strings.HasSuffix(key, "Template") || strings.HasSuffix(key, "TemplateSpec"):
		return podTemplate()
	case e.Get(f.owner, "containers") != nil:
		return podTemplate().Properties["spec"].child(f.at)
	}
	return nil
}

// A shape is all that the inputs have at one path, list indexes ignored. It
// is filled only when asked, and then once.
type shape struct {
	parent *shape
	step   Step
	values []any

	children map[Step]*shape // nil until expanded
	common   Kind
}

var anyItem = Step{}

func (s *shape) child(step Step) *shape {
	if step.Index >= 0 {
		step = anyItem
	}
	return &shape{parent: s, step: step}
}

// kind returns the kind that all the values agree on.
func (s *shape) kind(h *Heap) Kind { return s.expand(h).common }

// expand returns the one filled shape for the path of s.
func (s *shape) expand(h *Heap) *shape {
	if s.children != nil {
		return s
	}
	if s.parent != nil {
		if filled := s.parent.expand(h).children[s.step]; filled != nil {
			*s = *filled.expand(h)
			return s
		}
	}
	s.children = map[Step]*shape{}
	add := func(step Step, v any) {
		if _, ok := KindOf(v); !ok {
			return
		}
		if h.Hold(elementSize); s.children[step] == nil {
			s.children[step] = &shape{}
		}
		s.children[step].values = append(s.children[step].values, v)
	}
	for i, v := range s.values {
		if kind, _ := KindOf(v); i == 0 {
			s.common = kind
		} else if kind != s.common {
			s.common = Bare
		}
		for _, f := range h.Fields(v) {
			add(KeyStep(f.Name), h.Read(f.Value))
		}
		for _, item := range h.Items(v) {
			add(anyItem, item)
		}
	}
	return s
}
