package compat

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	configv1alpha1 "github.com/karmada-io/karmada/pkg/apis/config/v1alpha1"

	"github.com/goluakube/go-luakube/compat/internal/fixture"
	"github.com/goluakube/go-luakube/luakube/hooks"
)

// ours are the customizations in examples, by target.
var ours = func() map[configv1alpha1.CustomizationTarget]*fixture.Customization {
	byTarget := map[configv1alpha1.CustomizationTarget]*fixture.Customization{}
	for _, c := range must(fixture.Read[fixture.Customization](os.DirFS("../examples/customizations"), "*/customization.yaml")) {
		byTarget[c.Spec.Target] = c
	}
	return byTarget
}()

func ourScript(apiVersion, kind string, hook hooks.Hook) string {
	return fixture.ScriptOf(ours[configv1alpha1.CustomizationTarget{APIVersion: apiVersion, Kind: kind}], hook)
}

func TestStatusHooksAreShort(t *testing.T) {
	if len(ours) != 14 {
		t.Errorf("there are %d customizations", len(ours))
	}
	for target, c := range ours {
		if lines := strings.Count(fixture.ScriptOf(c, hooks.InterpretStatus)+fixture.ScriptOf(c, hooks.AggregateStatus), "\n"); lines > 15 {
			t.Errorf("%v has %d lines", target, lines)
		}
	}
}

const (
	status     = "aggregatedStatus.status."
	conditions = status + "conditions"
	generation = "aggregatedStatus.metadata.generation"
)

var notReady = list{object{"type": "Ready", "status": "False", "reason": "Failed", "message": "member2=error"}}

// deliberate has where our customizations differ from Karmada's fixtures.
var deliberate = map[string]patch{
	// One condition per type; the fixtures have Ready twice. Karmada's scripts
	// also write generation: 0 into metadata, which is not the status hook's.
	"Bucket/AggregateStatus/Bucket condition merging with different reasons":                 {conditions: notReady, generation: absent},
	"GitRepository/AggregateStatus/GitRepository condition merging with different reasons":   {conditions: notReady, generation: absent},
	"HelmRepository/AggregateStatus/HelmRepository condition merging with different reasons": {conditions: notReady, generation: absent},
	"Bucket/AggregateStatus/Bucket ignores empty url":                                        {generation: absent},
	"OCIRepository/AggregateStatus/OCIRepository condition merging with different reasons": {
		conditions: list{object{"type": "Ready", "status": "True", "reason": "Succeeded", "message": "member1=ok, member2=syncing"}},
	},
	"Kustomization/AggregateStatus/Kustomization with multiple status items and condition merging": {
		conditions: list{object{
			"type": "Ready", "status": "False", "reason": "ReconciliationFailed", "message": "member2=Reconciliation failed",
			"lastTransitionTime": "2023-04-30T12:52:00Z", "observedGeneration": int64(1),
		}},
	},
	// A merged condition has the template's observedGeneration, not a member's
	// own, and here no member has caught up.
	"Bucket/AggregateStatus/Bucket with two status items": {
		conditions + ".0.observedGeneration": int64(0), conditions + ".1.observedGeneration": int64(0), conditions + ".2.observedGeneration": int64(0),
	},

	// The fixtures pin wrong types: the hash is a string, and the revision an
	// integer. HelmRelease's API omits the other empty fields too.
	"DaemonSet/AggregateStatus/DaemonSet: aggregate status with no members": {status + "daemonSetHash": ""},
	"HelmRelease/AggregateStatus/HelmRelease with nil statusItems should initialize empty status": {
		status + "lastReleaseRevision": absent, status + "helmChart": absent, status + "lastAppliedRevision": absent,
		status + "lastAttemptedRevision": absent, status + "lastAttemptedValuesChecksum": absent,
		status + "failures": absent, status + "installFailures": absent, status + "upgradeFailures": absent,
	},
	// Karmada's script sets these for an empty list of items, but not for nil.
	"CloneSet/AggregateStatus/CloneSet with no status items": {status + "currentRevision": "", status + "updateRevision": "", status + "labelSelector": ""},

	// Karmada's script reflects an undefined global as observedGeneration.
	"HelmChart/InterpretStatus/HelmChart: interpret status test":                        {"status.observedGeneration": int64(1)},
	"HelmChart/InterpretStatus/HelmChart without resourceTemplateGeneration annotation": {"status.observedGeneration": int64(2)},
}

func TestOurCustomizationsOnKarmadasCases(t *testing.T) {
	unused, kinds := maps.Clone(deliberate), map[string]bool{}
	for _, c := range must(fixture.Karmada()) {
		customization := ours[c.Target]
		if customization == nil {
			continue
		}
		differences := patch{}
		maps.Copy(differences, lossless[c.String()])
		maps.Copy(differences, deliberate[c.String()])
		t.Run(c.String(), func(t *testing.T) { check(t, c, fixture.ScriptOf(customization, c.Operation), differences) })
		delete(unused, c.String())
		kinds[c.Target.Kind] = true
	}
	if len(unused) > 0 || len(kinds) != 10 {
		t.Errorf("%d kinds; no such cases: %v", len(kinds), slices.Collect(maps.Keys(unused)))
	}
}
