apiVersion: config.karmada.io/v1alpha1
kind: ResourceInterpreterCustomization
metadata:
  name: flux-bucket
spec:
  target:
    apiVersion: source.toolkit.fluxcd.io/v1beta2
    kind: Bucket
  customizations:
    statusReflection:
      luaScript: |
        local kube = require("kube")
        function ReflectStatus(obj)
          return kube.reflectStatus(obj, { "conditions", "artifact", "url", "observedIgnore" })
        end
    statusAggregation:
      luaScript: |
        local kube = require("kube")
        function AggregateStatus(obj, items)
          return kube.aggregateStatus(obj, items, {
            last = { "artifact", url = "" },
            conditions = { negative = { "Reconciling", "Stalled", "FetchFailed", "StorageOperationFailed", "ArtifactOutdated" } },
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
            { kind = "Secret", name = kube.get(obj, "spec.certSecretRef.name") },
            { kind = "Secret", name = kube.get(obj, "spec.proxySecretRef.name") },
            { kind = "Secret", name = kube.get(obj, "spec.sts.secretRef.name") },
            { kind = "Secret", name = kube.get(obj, "spec.sts.certSecretRef.name") })
        end
