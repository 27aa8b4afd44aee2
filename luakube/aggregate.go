package luakube

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/goluakube/go-luakube/internal/value"
)

// A rule says how one field of the status is aggregated.
type rule struct {
	path      []string
	reduce    reducer
	otherwise any
}

var ruleKinds = []struct {
	name      string
	reduce    reducer
	otherwise any
}{{"sum", sum, int64(0)}, {"last", last, nil}, {"min", least, nil}, {"max", greatest, nil}}

func readRules(options *node) (rules []rule) {
	for _, kind := range ruleKinds {
		fields := options.field(kind.name)
		if fields == nil {
			continue
		}
		if !fields.isTable() {
			fields.want("a table of fields")
		}
		for _, field := range fields.listItems() {
			path := field.keys()
			if len(path) == 0 {
				field.want("a field")
			}
			rules = append(rules, rule{path, kind.reduce, kind.otherwise})
		}
		for _, f := range fields.heap.Fields(fields.v) { // a default may be null
			rules = append(rules, rule{fields.split(f.Name), kind.reduce, f.Value})
		}
	}
	return rules
}

// A change is a new value, or nil, for a field of the status.
type change struct {
	path  []string
	value any
}

func (c call) aggregateStatus() int {
	obj := c.tableArg(1, "obj")
	options := c.tableArg(3, "rules").options("sum", "last", "min", "max", "conditions", "omitZero")
	rules, omitZero := readRules(options), options.field("omitZero").bool()
	conditions := options.field("conditions")
	var negative map[string]bool
	if conditions.isTable() {
		negative = negativeTypes(conditions)
	}
	wantsConditions := conditions.isTable() || conditions.bool()
	r := readRollout(obj, c.membersArg(2))

	// Everything is worked out first, so that an error leaves obj as it was.
	changes := make([]change, 0, len(rules)+2)
	if status := obj.field("status").object(); status.isBlank() || !r.lostStatus() {
		for _, rule := range rules {
			status.field(rule.path...) // fails if something that is no object is in the way
			v := rule.reduce.apply(r.members, rule.path)
			if v == nil {
				v = rule.otherwise
			}
			if f, isNumber := value.AsFloat(v); omitZero && isNumber && f == 0 {
				v = nil
			}
			changes = append(changes, change{rule.path, v})
		}
		if wantsConditions {
			changes = append(changes, change{[]string{"conditions"}, c.mergedConditions(r, negative)})
		}
	}
	changes = append(changes, change{[]string{"observedGeneration"}, r.observed})

	status := c.objectAt(c.L.Get(1), "status")
	for _, change := range changes {
		c.set(status, change)
	}
	return c.same(c.L.Get(1))
}

// lostStatus reports whether the only reason to report nothing is that an
// apply failed. The workload then still runs, as it was.
func (r rollout) lostStatus() bool {
	return slices.Contains(r.states, failed) && !slices.ContainsFunc(r.members, func(m member) bool { return !m.status.isBlank() })
}

func (c call) set(object lua.LValue, change change) {
	last := len(change.path) - 1
	for _, name := range change.path[:last] {
		if change.value == nil && c.heap.Get(object, name) == nil {
			return
		}
		object = c.objectAt(object, name)
	}
	value.SetField(object, change.path[last], c.heap.Copy(change.value))
}

// objectAt returns the object in a field, which it makes if there is none.
func (c call) objectAt(parent lua.LValue, name string) lua.LValue {
	if field := root(c.heap, value.Child(parent, lua.LString(name)), name).object(); field.isBlank() && field.kind() != value.Object {
		value.SetField(parent, name, c.heap.Copy(value.Record{}))
	}
	return value.Child(parent, lua.LString(name))
}
