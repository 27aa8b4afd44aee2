package luakube

import (
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/goluakube/go-luakube/internal/value"
)

func (c call) findCondition() int {
	conditionType, status := c.requiredArg(2, "type").string(), c.arg(3, "status").string()
	for at, condition := range c.arg(1, "obj").field("status", "conditions").items() {
		if condition.field("type").string() == conditionType && (status == "" || condition.field("status").string() == status) {
			conditions := value.Child(value.Child(c.L.Get(1), lua.LString("status")), lua.LString("conditions"))
			return c.same(value.Child(conditions, lua.LNumber(at+1)))
		}
	}
	return c.result(nil)
}

func (c call) mergeConditions() int {
	r := readRollout(c.tableArg(1, "obj"), c.membersArg(2))
	return c.result(c.mergedConditions(r, negativeTypes(c.arg(3, "opts"))))
}

// negativeTypes reads the options of mergeConditions.
func negativeTypes(options *node) map[string]bool {
	negative := map[string]bool{}
	for _, name := range options.options("negative").field("negative").items() {
		negative[name.string()] = true
	}
	return negative
}

// A report is one member's condition.
type report struct {
	member    int
	status    string
	condition *node
}

// mergedConditions returns a list with one condition per type, or nil.
func (c call) mergedConditions(r rollout, negative map[string]bool) any {
	const reportSize = 256
	var types []string
	reports := map[string][]report{}
	for i, m := range r.members {
		for _, condition := range m.status.field("conditions").items() {
			name := condition.field("type").string()
			if name == "" {
				condition.want("a condition with a type")
			}
			if c.heap.Hold(reportSize); reports[name] == nil {
				types = append(types, name)
			}
			reports[name] = append(reports[name], report{i, condition.field("status").string(), condition})
		}
	}
	if len(types) == 0 {
		return nil
	}
	merged := make([]any, len(types))
	for i, name := range types {
		merged[i] = c.mergeReports(r, reports[name], negative[name])
	}
	return merged
}

// mergeReports returns the first condition with the status that wins, under a
// message that has those of all the members with that status.
func (c call) mergeReports(r rollout, reports []report, negative bool) map[string]any {
	bad, good := "False", "True"
	if negative {
		bad, good = good, bad
	}
	status := good
	deciding := filter(reports, func(x report) bool { return x.status == bad })
	if len(deciding) > 0 {
		status = bad
	} else if deciding = filter(reports, func(x report) bool { return x.status != good }); len(deciding) > 0 {
		status = "Unknown"
	}

	var text message
	var merged map[string]any
	if len(deciding) == 0 && !negative && c.awaited(r, reports, &text) {
		merged, status = c.shallowCopy(reports[0].condition), "Unknown"
		merged["reason"] = "WaitingForMembers"
	} else {
		if len(deciding) == 0 {
			deciding = reports
		}
		for _, x := range deciding {
			text.add(r.members[x.member].name(), x.condition.field("message").string())
		}
		merged = c.shallowCopy(deciding[0].condition)
	}
	c.heap.Hold(text.Len())
	merged["status"], merged["message"] = status, text.finish()
	// Not every kind's conditions have the field, so it is never added.
	if slices.ContainsFunc(reports, func(x report) bool { return x.condition.field("observedGeneration") != nil }) {
		merged["observedGeneration"] = r.observed
	}
	return merged
}

func filter(reports []report, keep func(report) bool) (kept []report) {
	for _, x := range reports {
		if keep(x) {
			kept = append(kept, x)
		}
	}
	return kept
}

// awaited adds to text the members that keep a condition from being True, and
// reports whether there are any.
func (c call) awaited(r rollout, reports []report, text *message) bool {
	c.heap.Step(len(r.members))
	for i, m := range r.members {
		reported := false
		for len(reports) > 0 && reports[0].member == i {
			reported, reports = true, reports[1:]
		}
		if r.states[i] != current {
			text.add(m.name(), string(r.states[i]))
		} else if !reported {
			text.add(m.name(), "not reported")
		}
	}
	return text.Len() > 0
}

// A message is "east=..., west=...", cut to what the API server accepts.
type message struct {
	strings.Builder
	omitted int
}

// maxMessage leaves room for the ending within the 32,768 bytes that the
// message of a metav1.Condition may have.
const maxMessage = 32700

func (m *message) add(cluster, text string) {
	if m.Len() > 0 {
		if m.omitted > 0 || m.Len()+len(", =")+len(cluster)+len(text) > maxMessage {
			m.omitted++
			return
		}
		m.WriteString(", ")
	}
	if m.WriteString(cluster); text != "" {
		m.WriteByte('=')
		m.WriteString(value.Shorten(text, max(0, maxMessage-m.Len())))
	}
}

func (m *message) finish() string {
	if m.omitted > 0 {
		fmt.Fprintf(m, ", and %d more", m.omitted)
	}
	return m.String()
}
