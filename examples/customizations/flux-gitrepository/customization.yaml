apiVersion: config.karmada.io/v1alpha1
kind: ResourceInterpreterCustomization
metadata:
  name: flux-gitrepository
spec:
  target:
    apiVersion: source.toolkit.fluxcd.io/v1
    kind: GitRepository
  customizations:
    statusReflection:
      luaScript: |
        local kube = require("kube")
        function ReflectStatus(obj)
          return kube.reflectStatus(obj, { "conditions", "artifact", "observedIgnore", "observedRecurseSubmodules" })
        end
    statusAggregation:
      luaScript: |
        local kube = require("kube")
        function AggregateStatus(obj, items)
          return kube.aggregateStatus(obj, items, {
            last = { "artifact" },
            conditions = { negative = { "Reconciling", "Stalled", "FetchFailed", "IncludeUnavailable", "StorageOperationFailed", "ArtifactOutdated" } },
          })
        end
    healthInterpretation:
      luaScript: |
        local kube = require("kube")
        function InterpretHealth(obj)
          local ready = kube.findCondition(obj, "Ready", "True")
          return ready ~= nil and ready.reason == "Succeeded"
        end
    retention:
      luaScript: |
        function Retain(desired, observed)
          -- "flux suspend" in a member cluster stays in force.
          if observed.spec.suspend ~= nil then
            desired.spec.suspend = observed.spec.suspend
          end
          return desired
        end
    dependencyInterpretation:
      luaScript: |
        local kube = require("kube")
        function GetDependencies(obj)
          return kube.dependencies(obj,
            { kind = "Secret", name = kube.get(obj, "spec.secretRef.name") },
            { kind = "Secret", name = kube.get(obj, "spec.verify.secretRef.name") },
            { kind = "Secret", name = kube.get(obj, "spec.proxySecretRef.name") })
        end
