package luakube

import (
	"slices"
	"sync"

	corev1 "k8s.io/api/core/v1"
	helpers "k8s.io/component-helpers/resource"

	"github.com/goluakube/go-luakube/internal/value"
)

// A pod has only the fields that its resources depend on. Pods are recycled,
// since making their structs and maps costs more than all the rest of a hook.
type pod struct {
	corev1.Pod
	lists []corev1.ResourceList
	used  int // of lists
}

var pods = sync.Pool{New: func() any { return new(pod) }}

func readPod(spec *node) *pod {
	p := pods.Get().(*pod)
	p.Spec.Containers = p.readContainers(p.Spec.Containers, spec.field("containers"))
	p.Spec.InitContainers = p.readContainers(p.Spec.InitContainers, spec.field("initContainers"))
	p.Spec.Overhead, p.Spec.Resources = p.readList(spec.field("overhead")), nil
	if n := spec.field("resources"); n != nil {
		p.Spec.Resources = new(p.readResources(n))
	}
	// For each init container, the helpers copy what the sidecars before it
	// ask for.
	ofSidecars := 0
	for i := range p.Spec.InitContainers {
		init := &p.Spec.InitContainers[i]
		if spec.heap.Step(4 * ofSidecars); init.RestartPolicy != nil {
			ofSidecars += len(init.Resources.Requests) + len(init.Resources.Limits)
		}
	}
	return p
}

func (p *pod) release() {
	const maxKept = 32
	if p.used+len(p.Spec.Containers)+len(p.Spec.InitContainers) > maxKept {
		return
	}
	for _, list := range p.lists[:p.used] {
		if len(list) > maxKept {
			return
		}
		clear(list)
	}
	clear(p.Spec.Containers)
	clear(p.Spec.InitContainers)
	p.used = 0
	pods.Put(p)
}

func (p *pod) newList() corev1.ResourceList {
	if p.used == len(p.lists) {
		p.lists = append(p.lists, corev1.ResourceList{})
	}
	p.used++
	return p.lists[p.used-1]
}

func (p *pod) readContainers(room []corev1.Container, list *node) []corev1.Container {
	const containerSize = 512
	n := value.Len(list.value())
	if n > 0 {
		list.heap.Hold(containerSize * n)
	}
	containers := slices.Grow(room[:0], n)[:n]
	for at, container := range list.items() {
		containers[at].Resources = p.readResources(container.field("resources"))
		if policy := container.field("restartPolicy"); policy != nil {
			containers[at].RestartPolicy = new(corev1.ContainerRestartPolicy(policy.string()))
		}
	}
	return containers
}

func (p *pod) readResources(n *node) corev1.ResourceRequirements {
	return corev1.ResourceRequirements{Requests: p.readList(n.field("requests")), Limits: p.readList(n.field("limits"))}
}

func (p *pod) readList(n *node) corev1.ResourceList {
	const listSize, entrySize = 768, 256
	if n == nil {
		return nil
	}
	n.heap.Hold(listSize)
	list := p.newList()
	for name, q := range n.fields() {
		n.heap.Hold(entrySize)
		list[corev1.ResourceName(name)] = q.quantity()
	}
	return list
}

func (p *pod) limits() corev1.ResourceList {
	return helpers.PodLimits(&p.Pod, helpers.PodResourcesOptions{Reuse: p.newList()})
}

// requests first fills in requests from limits, as the API server does when it
// is given a pod. It does not for a template.
func (p *pod) requests() corev1.ResourceList {
	for _, containers := range [][]corev1.Container{p.Spec.Containers, p.Spec.InitContainers} {
		for i := range containers {
			r := &containers[i].Resources
			r.Requests = p.withDefaults(r.Requests, r.Limits)
		}
	}
	if r := p.Spec.Resources; r != nil && len(r.Limits) > 0 {
		// The pod asks for what its containers do, and only otherwise for its
		// limit. Huge pages cannot be overcommitted, so their limit comes first.
		ofContainers := helpers.AggregateContainerRequests(&p.Pod, helpers.PodResourcesOptions{})
		for name := range r.Limits {
			if isHugePages(name) {
				delete(ofContainers, name)
			}
		}
		r.Requests = p.withDefaults(p.withDefaults(r.Requests, ofContainers), r.Limits)
	}
	return helpers.PodRequests(&p.Pod, helpers.PodResourcesOptions{Reuse: p.newList()})
}

func (p *pod) withDefaults(list, defaults corev1.ResourceList) corev1.ResourceList {
	for name, q := range defaults {
		if list == nil {
			list = p.newList()
		}
		if _, ok := list[name]; !ok {
			list[name] = q
		}
	}
	return list
}
