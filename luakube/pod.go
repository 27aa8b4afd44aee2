package luakube

import (
	"fmt"
	"math"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/goluakube/go-luakube/internal/value"
)

// podSpec returns the first argument's pod spec, be it a template or the spec.
func (c call) podSpec() *node {
	template := c.arg(1, "template")
	if spec := template.field("spec"); spec != nil {
		return spec
	}
	return template
}

func (c call) accuratePodRequirements(o Options) int {
	spec := c.podSpec()
	pod := readPod(spec)
	requests := spell(spec, pod.requests())
	pod.release()

	claim := nodeClaim(spec)
	if claim == nil && requests == nil {
		return c.result(nil)
	}
	requirements := make(value.Record, 0, 3)
	if claim != nil {
		requirements = append(requirements, value.Field{Name: "nodeClaim", Value: claim})
	}
	if name := spec.field("priorityClassName").string(); name != "" && o.PriorityClassName != nil && o.PriorityClassName() {
		requirements = append(requirements, value.Field{Name: "priorityClassName", Value: name})
	}
	if requests != nil {
		requirements = append(requirements, value.Field{Name: "resourceRequest", Value: requests})
	}
	return c.result(requirements)
}

func (c call) podLimits() int {
	spec := c.podSpec()
	pod := readPod(spec)
	limits := spell(spec, pod.limits())
	if pod.release(); limits != nil {
		return c.result(limits)
	}
	return c.result(nil)
}

func nodeClaim(spec *node) (claim value.Record) {
	add := func(name string, n *node) { claim = append(claim, value.Field{Name: name, Value: n.v}) }
	if required := spec.field("affinity", "nodeAffinity", "requiredDuringSchedulingIgnoredDuringExecution"); !required.object().isBlank() {
		add("hardNodeAffinity", required)
	}
	if selector := spec.field("nodeSelector"); !selector.object().isBlank() {
		add("nodeSelector", selector)
	}
	if tolerations := spec.field("tolerations"); !tolerations.list().isBlank() {
		add("tolerations", tolerations)
	}
	return claim
}

func isHugePages(name corev1.ResourceName) bool {
	return strings.HasPrefix(string(name), corev1.ResourceHugePagesPrefix)
}

// spell writes a resource list as Karmada does, so that stored bindings do not
// change: CPU in thousandths, the rest in whole units, sizes in powers of two,
// and nothing for a zero or for a name that no scheduler knows.
func spell(spec *node, list corev1.ResourceList) (spelt value.Record) {
	for name, q := range list {
		scale, format := resource.Scale(0), resource.DecimalSI
		switch {
		case q.Sign() <= 0:
			continue
		case name == corev1.ResourceCPU:
			scale = resource.Milli
		case name == corev1.ResourceMemory, name == corev1.ResourceEphemeralStorage, isHugePages(name):
			format = resource.BinarySI
		case name != corev1.ResourcePods && !strings.Contains(string(name), "/") &&
			!strings.HasPrefix(string(name), corev1.ResourceAttachableVolumesPrefix):
			continue
		}
		if q.AsApproximateFloat64() >= math.MaxInt64*math.Pow10(int(scale)) {
			spec.fail(fmt.Errorf("the pod's %s, %s, is out of range", name, q.String()))
		}
		rounded := resource.NewScaledQuantity(q.ScaledValue(scale), scale)
		rounded.Format = format
		spelt = append(spelt, value.Field{Name: string(name), Value: rounded.String()})
	}
	spelt.Sort()
	return spelt
}
