package main

import (
	"encoding/json"
	"fmt"

	workv1alpha2 "github.com/karmada-io/karmada/pkg/apis/work/v1alpha2"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
)

type (
	object = map[string]any
	list   = []any
)

const kb, mb = 1 << 10, 1 << 20

func withSpec(spec object) *unstructured.Unstructured {
	return &unstructured.Unstructured{Object: object{
		"apiVersion": "apps.kruise.io/v1alpha1",
		"kind":       "CloneSet",
		"metadata":   object{"name": "shop", "namespace": "retail", "generation": int64(4), "labels": object{"app": "shop"}},
		"spec":       spec,
		"status":     object{"observedGeneration": int64(4), "replicas": int64(3), "readyReplicas": int64(3)},
	}}
}

// workload returns an object with containers up to about size bytes of JSON.
func workload(size int) *unstructured.Unstructured {
	var containers list
	for total := 300; total < size-300; {
		c := container(len(containers))
		containers, total = append(containers, c), total+len(must(json.Marshal(c)))
	}
	return withSpec(object{
		"replicas": int64(3),
		"selector": object{"matchLabels": object{"app": "shop"}},
		"template": object{"metadata": object{"labels": object{"app": "shop"}}, "spec": object{"containers": containers}},
	})
}

func container(i int) object {
	name := fmt.Sprint("worker-", i)
	return object{
		"name":  name,
		"image": "example.com/retail/" + name + ":2.4.1",
		"args":  list{"--listen=:8080", "--log-format=json"},
		"ports": list{object{"name": "http", "containerPort": int64(8080), "protocol": "TCP"}},
		"env": list{
			object{"name": "REGION", "value": "eu-west"},
			object{"name": "TOKEN", "valueFrom": object{"secretKeyRef": object{"name": name, "key": "token"}}},
		},
		"resources":       object{"requests": object{"cpu": "250m", "memory": "256Mi"}, "limits": object{"memory": "512Mi"}},
		"readinessProbe":  object{"httpGet": object{"path": "/ready", "port": "http"}, "periodSeconds": int64(10)},
		"volumeMounts":    list{object{"name": "cache", "mountPath": "/var/cache", "readOnly": false}},
		"securityContext": object{},
	}
}

func members(n int) []workv1alpha2.AggregatedStatusItem {
	items := make([]workv1alpha2.AggregatedStatusItem, n)
	for i := range items {
		status := must(json.Marshal(object{
			"generation": 7, "observedGeneration": 7, "resourceTemplateGeneration": 4,
			"replicas": 3, "readyReplicas": 3, "availableReplicas": 3, "updatedReplicas": 3,
			"updatedReadyReplicas": 3, "expectedUpdatedReplicas": 3,
			"currentRevision": "shop-5d8f7c", "updateRevision": "shop-5d8f7c", "labelSelector": "app=shop",
		}))
		items[i] = workv1alpha2.AggregatedStatusItem{
			ClusterName: fmt.Sprint("member-", i), Applied: true, Health: "Healthy", Status: &runtime.RawExtension{Raw: status},
		}
	}
	return items
}

// A shape makes a spec that is large in one way.
type shape struct {
	name string
	base int
	make func(n int) object
}

var shapes = []shape{
	{"empty values", 500, func(n int) object {
		steps := make(list, n)
		for i := range steps {
			steps[i] = object{"pause": object{}, "hosts": list{}}
		}
		return object{"steps": steps}
	}},
	{"depth", 100, func(n int) object {
		spec := object{}
		for range n {
			spec = object{"next": spec, "empty": list{}}
		}
		return spec
	}},
	{"keys", 1000, func(n int) object {
		data := object{}
		for i := range n {
			data[fmt.Sprint("key-", i)] = "value"
		}
		return object{"data": data}
	}},
	{"list items", 1000, func(n int) object {
		items := make(list, n)
		for i := range items {
			items[i] = fmt.Sprint("item-", i)
		}
		return object{"items": items}
	}},
}

const (
	reviseScript = `function ReviseReplica(obj, n) obj.spec.replicas = n return obj end`

	healthScript = `function InterpretHealth(obj)
  return obj.status.observedGeneration == obj.metadata.generation and obj.status.readyReplicas > 0
end`

	readAllScript = `local function count(v)
  if type(v) ~= "table" then return 1 end
  local n = 0
  for _, child in pairs(v) do n = n + count(child) end
  return n
end
function InterpretHealth(obj) return count(obj) > 0 end`

	cloneScript = `local function clone(v)
  if type(v) ~= "table" then return v end
  local copy = {}
  for key, child in pairs(v) do copy[key] = clone(child) end
  return copy
end
function ReviseReplica(obj, n)
  obj = clone(obj)
  obj.spec.replicas = n
  return obj
end`

	chunkScript = `local hs = { status = "Progressing", message = "waiting for replicas" }
if obj.status ~= nil and obj.status.observedGeneration == obj.metadata.generation then
  if obj.status.readyReplicas >= obj.spec.replicas then
    hs.status, hs.message = "Healthy", obj.status.readyReplicas .. " replicas are ready"
  end
end
return hs`
)
