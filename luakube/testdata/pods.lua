kube.resourceAdd(), kube.resourceAdd(nil, "1Gi", "512Mi"), kube.resourceAdd(0.1, 0.2), kube.resourceAdd(1e9) --> "0", 1536Mi, 300m, 1G
kube.resourceMax(), kube.resourceMax(nil, 2, "1500m"), kube.resourceMax("1024Mi", "1Gi") --> "0", 2, 1024Mi
kube.getResourceQuantity(nil), kube.getResourceQuantity("1.5Gi"), kube.getResourceQuantity("1100m"), kube.getResourceQuantity("1e30"), kube.getResourceQuantity("3n") --> 0, 1610612736, 1.1, 1e30, 3e-9
kube.resourceAdd("1", true) --> error: kube.resourceAdd: argument 2: wrong type: want a quantity, got true
kube.getResourceQuantity("-1") --> error: not negative
kube.resourceAdd(("9"):rep(65)) --> error: out of range
kube.resourceAdd(0 / 0) --> error: not a quantity
---
local function container(requests, limits) return { resources = { requests = requests, limits = limits } } end
local function requests(spec) return kube.accuratePodRequirements(spec).resourceRequest end
kube.accuratePodRequirements(nil), kube.accuratePodRequirements({}), kube.accuratePodRequirements({ spec = { containers = { container({ cpu = 0 }) }, nodeSelector = {} } }) --> null, null, null
requests({ containers = { container({ cpu = 1 }, { cpu = 2, memory = "1G" }), container(nil, { ["example.com/gpu"] = 1, bogus = 1 }) } }) --> {cpu: "1", memory: "1000000000", example.com/gpu: "1"}
requests({ initContainers = { container({ cpu = 3 }) }, containers = { container({ cpu = 1 }) }, overhead = { cpu = "10m" } }) --> {cpu: 3010m}
requests({ resources = { limits = { cpu = 4, memory = "1Gi" } }, containers = { container({ cpu = 1 }) } }) --> {cpu: "1", memory: 1Gi}
requests({ containers = { { image = print, env = 7, resources = { requests = { cpu = 1 } } } } }) --> {cpu: "1"}
requests({ containers = { container({ cpu = "1e17" }) } }) --> error: the pod's cpu, 100e15, is out of range
requests({ spec = { containers = { name = "x" } } }) --> error: template.spec.containers: want a list, got a table (object)
kube.podLimits(nil), kube.podLimits({ containers = { container({ cpu = 1 }) } }) --> null, null
---
-- obj: {affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{}]}}}, tolerations: [{}], priorityClassName: high}
kube.accuratePodRequirements(obj) --> {nodeClaim: {hardNodeAffinity: {nodeSelectorTerms: [{}]}, tolerations: [{}]}}
---
kube.getPodDependencies(), kube.getPodDependencies({ serviceAccountName = "default", imagePullSecrets = { {} } }, "a") --> [], []
kube.getPodDependencies({ serviceAccount = "old" }) --> [{apiVersion: v1, kind: ServiceAccount, name: old, namespace: default}]
kube.getPodDependencies({ serviceAccount = "old", serviceAccountName = "new" }, "") --> [{apiVersion: v1, kind: ServiceAccount, name: new}]
local claims = { resourceClaims = { { resourceClaimName = "a" }, { resourceClaimTemplateName = "b" } } }
kube.getPodDependencies(claims, "ns"), kube.getPodDependencies(claims, "ns", { resourceClaims = true }) --> [], [{apiVersion: resource.k8s.io/v1, kind: ResourceClaim, name: a, namespace: ns}, {apiVersion: resource.k8s.io/v1, kind: ResourceClaimTemplate, name: b, namespace: ns}]
kube.getPodDependencies(claims, "ns", { claims = true }) --> error: kube.getPodDependencies: opts.claims: unknown option; the options are resourceClaims
kube.getPodDependencies(claims, {}) --> error: kube.getPodDependencies: namespace: want a string
---
-- obj: {metadata: {name: global}, all: {}}
kube.dependencies(obj), kube.dependencies(obj, nil, {}, { { kind = "Secret", name = "" }, nil, { kind = "Secret", name = "s" } }) --> [], [{apiVersion: v1, kind: Secret, name: s}]
kube.dependencies(obj, { kind = "Secret", labelSelector = obj.all }, { kind = "Secret", labelSelector = obj.all }) --> [{apiVersion: v1, kind: Secret, labelSelector: {}}]
kube.dependencies(obj, { { name = "s" } }) --> error: kube.dependencies: argument 2[0]: the reference has no kind
kube.dependencies(obj, "s") --> error: argument 2: want an object, got the string "s"
