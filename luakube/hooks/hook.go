package hooks

// A Hook is one of Karmada's eight interpreter operations, by its name there.
type Hook string

// The hooks.
const (
	InterpretReplica    Hook = "InterpretReplica"
	InterpretComponent  Hook = "InterpretComponent"
	ReviseReplica       Hook = "ReviseReplica"
	Retain              Hook = "Retain"
	AggregateStatus     Hook = "AggregateStatus"
	InterpretStatus     Hook = "InterpretStatus"
	InterpretHealth     Hook = "InterpretHealth"
	InterpretDependency Hook = "InterpretDependency"
)

// All returns the hooks.
func All() []Hook {
	return []Hook{
		InterpretReplica, InterpretComponent, ReviseReplica, Retain,
		AggregateStatus, InterpretStatus, InterpretHealth, InterpretDependency,
	}
}

var names = map[Hook]struct{ function, key string }{
	InterpretReplica:    {"GetReplicas", "replicaResource"},
	InterpretComponent:  {"GetComponents", "componentResource"},
	ReviseReplica:       {"ReviseReplica", "replicaRevision"},
	Retain:              {"Retain", "retention"},
	AggregateStatus:     {"AggregateStatus", "statusAggregation"},
	InterpretStatus:     {"ReflectStatus", "statusReflection"},
	InterpretHealth:     {"InterpretHealth", "healthInterpretation"},
	InterpretDependency: {"GetDependencies", "dependencyInterpretation"},
}

// Function returns the Lua function that a script for h defines.
func (h Hook) Function() string { return names[h].function }

// Key returns where a ResourceInterpreterCustomization has the script for h,
// under spec.customizations. Errors call the script by this name.
func (h Hook) Key() string { return names[h].key }
