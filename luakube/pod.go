package luakube

import (
	"fmt"
	"math"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	helpers "k8s.io/component-helpers/resource"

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
	defaultRequests(pod)
	requests := spell(spec, helpers.PodRequests(pod, helpers.PodResourcesOptions{}))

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
	if limits := spell(spec, helpers.PodLimits(readPod(spec), helpers.PodResourcesOptions{})); limits != nil {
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

// readPod returns a pod with only what its resources depend on.
func readPod(spec *node) *corev1.Pod {
	pod := &corev1.Pod{Spec: corev1.PodSpec{
		Containers:     readContainers(spec.field("containers")),
		InitContainers: readContainers(spec.field("initContainers")),
		Overhead:       readResourceList(spec.field("overhead")),
	}}
	if n := spec.field("resources"); n != nil {
		pod.Spec.Resources = new(readResources(n))
	}
	// For each init container, the helpers copy what the sidecars before it
	// ask for.
	sidecarResources := 0
	for _, init := range pod.Spec.InitContainers {
		if spec.heap.Step(4 * sidecarResources); init.RestartPolicy != nil {
			sidecarResources += len(init.Resources.Requests) + len(init.Resources.Limits)
		}
	}
	return pod
}

func readContainers(list *node) []corev1.Container {
	const containerSize = 512
	if list == nil {
		return nil
	}
	list.heap.Hold(containerSize * value.Len(list.v))
	containers := make([]corev1.Container, value.Len(list.v))
	for at, n := range list.items() {
		containers[at].Resources = readResources(n.field("resources"))
		if policy := n.field("restartPolicy"); policy != nil {
			containers[at].RestartPolicy = new(corev1.ContainerRestartPolicy(policy.string()))
		}
	}
	return containers
}

func readResources(n *node) corev1.ResourceRequirements {
	return corev1.ResourceRequirements{Requests: readResourceList(n.field("requests")), Limits: readResourceList(n.field("limits"))}
}

func readResourceList(n *node) corev1.ResourceList {
	const listSize, entrySize = 768, 256
	if n == nil {
		return nil
	}
	n.heap.Hold(listSize)
	list := corev1.ResourceList{}
	for name, q := range n.fields() {
		n.heap.Hold(entrySize)
		list[corev1.ResourceName(name)] = q.quantity()
	}
	return list
}

// defaultRequests fills in requests from limits, as the API server does when
// it is given a pod. It does not for a template.
func defaultRequests(pod *corev1.Pod) {
	for _, containers := range [][]corev1.Container{pod.Spec.Containers, pod.Spec.InitContainers} {
		for i := range containers {
			r := &containers[i].Resources
			r.Requests = withDefaults(r.Requests, r.Limits)
		}
	}
	r := pod.Spec.Resources
	if r == nil || len(r.Limits) == 0 {
		return
	}
	// The pod asks for what its containers do, and only otherwise for its
	// limit. Huge pages cannot be overcommitted, so there the limit comes first.
	ofContainers := helpers.AggregateContainerRequests(pod, helpers.PodResourcesOptions{})
	for name := range r.Limits {
		if isHugePages(name) {
			delete(ofContainers, name)
		}
	}
	r.Requests = withDefaults(withDefaults(r.Requests, ofContainers), r.Limits)
}

func withDefaults(list, defaults corev1.ResourceList) corev1.ResourceList {
	if len(list) == 0 {
		return defaults.DeepCopy()
	}
	for name, q := range defaults {
		if _, ok := list[name]; !ok {
			list[name] = q
		}
	}
	return list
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
