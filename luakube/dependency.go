package luakube

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/goluakube/go-luakube/internal/value"
)

type dependency struct {
	apiVersion, kind, namespace, name string
	selectorText                      string // to sort and compare by
	selector                          any
}

func compareDependencies(a, b dependency) int {
	return cmp.Or(cmp.Compare(a.apiVersion, b.apiVersion), cmp.Compare(a.kind, b.kind),
		cmp.Compare(a.namespace, b.namespace), cmp.Compare(a.name, b.name), cmp.Compare(a.selectorText, b.selectorText))
}

type dependencies []dependency

func (list *dependencies) add(h *value.Heap, d dependency) {
	const size = 256
	h.Hold(size)
	h.Step(10)
	*list = append(*list, d)
}

// sorted returns the list for a script, without duplicates.
func (list *dependencies) sorted() []any {
	slices.SortFunc(*list, compareDependencies)
	unique := slices.CompactFunc(*list, func(a, b dependency) bool { return compareDependencies(a, b) == 0 })
	out := make([]any, len(unique))
	for i, d := range unique {
		ref := append(make(value.Record, 0, 4), value.Field{Name: "apiVersion", Value: d.apiVersion}, value.Field{Name: "kind", Value: d.kind})
		if d.selector != nil {
			ref = append(ref, value.Field{Name: "labelSelector", Value: d.selector})
		}
		if d.name != "" {
			ref = append(ref, value.Field{Name: "name", Value: d.name})
		}
		if d.namespace != "" {
			ref = append(ref, value.Field{Name: "namespace", Value: d.namespace})
		}
		out[i] = ref
	}
	return out
}

func (c call) dependencies() int {
	namespace := c.tableArg(1, "obj").field("metadata", "namespace").string()
	var list dependencies
	for n := 2; n <= c.L.GetTop(); n++ {
		list.addReferences(c.numberedArg(n), namespace, 0)
	}
	return c.result(list.sorted())
}

// addReferences adds a reference, or those in a list.
func (list *dependencies) addReferences(n *node, namespace string, depth int) {
	const maxDepth = 16
	if n.kind() == value.Array {
		if depth == maxDepth {
			n.want("a reference")
		}
		for _, item := range n.items() {
			list.addReferences(item, namespace, depth+1)
		}
		return
	}
	d := dependency{
		apiVersion: cmp.Or(n.field("apiVersion").string(), "v1"),
		kind:       n.field("kind").string(),
		namespace:  cmp.Or(n.field("namespace").string(), namespace),
		name:       n.field("name").string(),
	}
	if selector := n.field("labelSelector").object(); selector != nil {
		d.selector = selector.v
		d.selectorText = string(n.heap.Marshal(n.heap.Export(selector.v, &value.Options{Empty: value.EmptyOmit})))
	}
	switch {
	case d.name == "" && d.selector == nil:
	case d.kind == "":
		n.fail(errors.New("the reference has no kind"))
	default:
		list.add(n.heap, d)
	}
}

// references is a tree of the places in a pod spec that name another object.
type references struct {
	key      string // "*" for every item of a list
	kind     string // of the object, at a leaf
	children []*references
}

func (r *references) add(kind string, paths ...string) *references {
	for _, path := range paths {
		at := r
		for key := range strings.SplitSeq(path, ".") {
			i := slices.IndexFunc(at.children, func(child *references) bool { return child.key == key })
			if i < 0 {
				i, at.children = len(at.children), append(at.children, &references{key: key})
			}
			at = at.children[i]
		}
		at.kind = kind
	}
	return r
}

var podReferences = func() *references {
	r := new(references)
	for _, list := range []string{"containers", "initContainers", "ephemeralContainers"} {
		r.add("ConfigMap", list+".*.envFrom.*.configMapRef.name", list+".*.env.*.valueFrom.configMapKeyRef.name")
		r.add("Secret", list+".*.envFrom.*.secretRef.name", list+".*.env.*.valueFrom.secretKeyRef.name")
	}
	for _, volume := range []string{"cephfs", "cinder", "flexVolume", "iscsi", "rbd", "scaleIO", "storageos"} {
		r.add("Secret", "volumes.*."+volume+".secretRef.name")
	}
	return r.
		add("ConfigMap", "volumes.*.configMap.name", "volumes.*.projected.sources.*.configMap.name").
		add("Secret", "imagePullSecrets.*.name", "volumes.*.secret.secretName", "volumes.*.projected.sources.*.secret.name",
			"volumes.*.azureFile.secretName", "volumes.*.csi.nodePublishSecretRef.name").
		add("PersistentVolumeClaim", "volumes.*.persistentVolumeClaim.claimName")
}()

var claimReferences = new(references).
	add("ResourceClaim", "resourceClaims.*.resourceClaimName").
	add("ResourceClaimTemplate", "resourceClaims.*.resourceClaimTemplateName")

func (r *references) visit(n *node, found func(kind, name string)) {
	if n == nil {
		return
	}
	if r.kind != "" {
		found(r.kind, n.string())
	}
	for _, child := range r.children {
		if child.key != "*" {
			child.visit(n.field(child.key), found)
			continue
		}
		for _, item := range n.items() {
			child.visit(item, found)
		}
	}
}

func (c call) getPodDependencies() int {
	spec, options := c.podSpec(), c.arg(3, "opts").options("resourceClaims")
	namespace := "default"
	if number, ok := c.L.Get(2).(lua.LNumber); ok { // as in Karmada
		namespace = number.String()
	} else if arg := c.arg(2, "namespace"); arg != nil {
		namespace = arg.string()
	}
	var list dependencies
	in := func(apiVersion string) func(kind, name string) {
		return func(kind, name string) {
			if name != "" {
				list.add(c.heap, dependency{apiVersion: apiVersion, kind: kind, namespace: namespace, name: name})
			}
		}
	}
	podReferences.visit(spec, in("v1"))
	// Every namespace has its own default account.
	if account := cmp.Or(spec.field("serviceAccountName").string(), spec.field("serviceAccount").string()); account != "default" {
		in("v1")("ServiceAccount", account)
	}
	for _, volume := range spec.field("volumes").items() {
		in("v1")(clonedClaim(volume.field("ephemeral", "volumeClaimTemplate", "spec")))
	}
	if options.field("resourceClaims").bool() {
		claimReferences.visit(spec, in("resource.k8s.io/v1"))
	}
	return c.result(list.sorted())
}

// clonedClaim returns the claim in the same namespace that a new claim copies.
func clonedClaim(spec *node) (kind, name string) {
	const claim = "PersistentVolumeClaim"
	source := cmp.Or(spec.field("dataSourceRef"), spec.field("dataSource"))
	if source.field("kind").string() != claim || source.field("apiGroup").string() != "" || source.field("namespace").string() != "" {
		return "", ""
	}
	return claim, source.field("name").string()
}
