# The observedGeneration of a Rollout is a string.
apiVersion: config.karmada.io/v1alpha1
kind: ResourceInterpreterCustomization
metadata:
  name: argo-rollout
spec:
  target:
    apiVersion: argoproj.io/v1alpha1
    kind: Rollout
  customizations:
    replicaResource:
      luaScript: |
        local kube = require("kube")
        function GetReplicas(obj)
          return obj.spec.replicas or 1, kube.accuratePodRequirements(obj.spec.template)
        end
    replicaRevision:
      luaScript: |
        function ReviseReplica(obj, replicas)
          obj.spec.replicas = replicas
          return obj
        end
    statusReflection:
      luaScript: |
        local kube = require("kube")
        function ReflectStatus(obj)
          return kube.reflectStatus(obj, { "replicas", "readyReplicas", "availableReplicas", "updatedReplicas", "HPAReplicas", "phase",
            "message", "selector", "currentPodHash", "stableRS", "currentStepIndex" })
        end
    statusAggregation:
      luaScript: |
        local kube = require("kube")
        function AggregateStatus(obj, items)
          local phase, item = kube.worst(items, "phase", { "Degraded", "Progressing", "Paused", "Healthy" }, "Progressing")
          local generation, behind = kube.observedGeneration(obj, items)
          kube.aggregateStatus(obj, items, { sum = { "replicas", "readyReplicas", "availableReplicas", "updatedReplicas", "HPAReplicas" },
            last = { "selector", "currentPodHash", "stableRS" }, min = { "currentStepIndex" } })
          obj.status.observedGeneration, obj.status.phase = tostring(generation), phase == "Healthy" and #behind > 0 and "Progressing" or phase
          obj.status.message = kube.get(item, "appliedMessage") or kube.get(item, "status.message")
          return obj
        end
    healthInterpretation:
      luaScript: |
        function InterpretHealth(obj)
          local status = obj.status
          return status ~= nil and status.observedGeneration == tostring(obj.metadata.generation)
            and status.phase == "Healthy"
        end
    retention:
      luaScript: |
        function Retain(desired, observed)
          -- A restart that was asked for in the member cluster is not undone.
          desired.spec.restartAt = desired.spec.restartAt or observed.spec.restartAt
          return desired
        end
    dependencyInterpretation:
      luaScript: |
        local kube = require("kube")
        function GetDependencies(obj)
          return kube.dependencies(obj, obj.spec.workloadRef, kube.getPodDependencies(obj.spec.template, obj.metadata.namespace))
        end
