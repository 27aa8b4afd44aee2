package luakube

import (
	"slices"
	"strconv"
	"strings"

	"github.com/goluakube/go-luakube/internal/value"
)

// templateGenerationKey is the annotation by which Karmada tells a member's
// copy which generation of the template it was made from.
const templateGenerationKey = "resourcetemplate.karmada.io/generation"

// generation reads a generation. It may be a string, as in an annotation or an
// Argo Rollout's status; one that is not a number tells nothing.
func (n *node) generation() (generation int64, known bool) {
	if s, ok := value.AsString(n.value()); ok {
		generation, err := strconv.ParseInt(value.Shorten(s, 32), 10, 64)
		if err != nil {
			return 0, false
		}
		return generation, true
	}
	if generation, known = value.AsInt(n.value()); !known && n != nil {
		n.want("a generation")
	}
	return generation, known
}

func (c call) reflectStatus() int {
	obj, listed := c.arg(1, "obj"), c.arg(2, "fields")
	status := obj.field("status").object()
	var reflected map[string]any
	if listed == nil && status != nil {
		reflected = c.shallowCopy(status)
	} else {
		reflected = selectFields(status, listed)
	}
	if status.isBlank() {
		return c.result(value.Record{})
	}
	if observed := status.field("observedGeneration"); observed != nil {
		reflected["observedGeneration"] = observed.v
	}
	if generation, known := obj.field("metadata", "generation").generation(); known {
		reflected["generation"] = generation
	}
	if generation, known := obj.field("metadata", "annotations", templateGenerationKey).generation(); known {
		reflected["resourceTemplateGeneration"] = generation
	}
	return c.result(reflected)
}

// shallowCopy returns the fields of an object, nulls included.
func (c call) shallowCopy(object *node) map[string]any {
	fields := c.heap.Fields(object.v)
	out := make(map[string]any, len(fields)+3)
	for _, f := range fields {
		out[f.Name] = f.Value
	}
	return out
}

// selectFields returns what object has at the listed paths.
func selectFields(object, listed *node) map[string]any {
	paths := make([][]string, 0, value.Len(listed.value()))
	for _, path := range listed.items() {
		paths = append(paths, path.keys())
	}
	// With the longest first, a field that is listed whole replaces its parts,
	// and nothing is ever written into a map of the input.
	slices.SortStableFunc(paths, func(a, b []string) int { return len(b) - len(a) })
	selected := make(map[string]any, len(paths)+3)
	for _, keys := range paths {
		field := object.field(keys...)
		if field == nil || len(keys) == 0 {
			continue
		}
		parent := selected
		for _, key := range keys[:len(keys)-1] {
			if parent[key] == nil {
				parent[key] = map[string]any{}
			}
			parent = parent[key].(map[string]any)
		}
		parent[keys[len(keys)-1]] = field.v
	}
	return selected
}

// A member is a status item: what one cluster reported.
type member struct {
	at      int // in the list of items, from zero
	cluster string
	item    *node
	status  *node
}

func readMember(at int, item *node) member {
	cluster := item.field("clusterName").string()
	if cluster != "" {
		item.label = "cluster " + value.Shorten(cluster, 100) + ": item"
	}
	return member{at, cluster, item, item.field("status")}
}

// membersArg reads argument n as a list of status items.
func (c call) membersArg(n int) []member {
	const memberSize = 256
	items := c.arg(n, "items")
	c.heap.Hold(memberSize * value.Len(items.value()))
	members := make([]member, 0, value.Len(items.value()))
	for at, item := range items.items() {
		members = append(members, readMember(at, item))
	}
	return members
}

// name is what a message calls the member.
func (m member) name() string {
	if strings.TrimSpace(m.cluster) == "" {
		return "items[" + strconv.Itoa(m.at) + "]"
	}
	return m.cluster
}

// A state says how far a member's status can be trusted.
type state string

const (
	failed  state = "failed"
	pending state = "pending"
	unknown state = "unknown"
	current state = "current"
	stale   state = "stale"
)

func (m member) state(templateGeneration int64) state {
	if !m.item.field("applied").bool() && m.item.field("appliedMessage").string() != "" {
		return failed
	}
	if m.status.object().isBlank() {
		return pending
	}
	own, knowsOwn := m.status.field("generation").generation()
	template, knowsTemplate := m.status.field("resourceTemplateGeneration").generation()
	observed, _ := m.status.field("observedGeneration").generation()
	switch {
	case !knowsOwn || !knowsTemplate:
		return unknown
	case template == templateGeneration && observed >= own:
		// Not >=: a larger generation is of a deleted template of the same name.
		return current
	}
	return stale
}

func templateGeneration(obj *node) int64 {
	generation, _ := obj.field("metadata", "generation").generation()
	return generation
}

func (c call) memberState() int {
	return c.result(string(readMember(0, c.tableArg(2, "item")).state(templateGeneration(c.tableArg(1, "obj")))))
}

// A rollout is how far the members have got with a template.
type rollout struct {
	members  []member
	states   []state
	observed int64 // the generation that the template may claim
}

func readRollout(obj *node, members []member) rollout {
	generation := templateGeneration(obj)
	r := rollout{members: members, states: make([]state, len(members)), observed: generation}
	for i, m := range members {
		r.states[i] = m.state(generation)
	}
	if slices.ContainsFunc(r.states, func(s state) bool { return s != current }) {
		if r.observed, _ = obj.field("status", "observedGeneration").generation(); r.observed > generation {
			r.observed = 0
		}
	}
	return r
}

func (c call) observedGeneration() int {
	r := readRollout(c.tableArg(1, "obj"), c.membersArg(2))
	behind := []any{}
	for i, m := range r.members {
		if r.states[i] != current {
			behind = append(behind, m.name())
		}
	}
	return c.result(r.observed, behind)
}
