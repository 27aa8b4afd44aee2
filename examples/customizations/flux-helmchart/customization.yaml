apiVersion: config.karmada.io/v1alpha1
kind: ResourceInterpreterCustomization
metadata:
  name: flux-helmchart
spec:
  target:
    apiVersion: source.toolkit.fluxcd.io/v1beta2
    kind: HelmChart
  customizations:
    statusReflection:
      luaScript: |
        local kube = require("kube")
        function ReflectStatus(obj)
          return kube.reflectStatus(obj, { "conditions", "artifact", "url", "observedChartName", "observedSourceArtifactRevision" })
        end
    statusAggregation:
      luaScript: |
        local kube = require("kube")
        function AggregateStatus(obj, items)
          return kube.aggregateStatus(obj, items, {
            last = { "artifact", url = "", observedChartName = "", observedSourceArtifactRevision = "" },
            conditions = { negative = { "Reconciling", "Stalled", "FetchFailed", "BuildFailed", "StorageOperationFailed", "ArtifactOutdated" } },
          })
        end
    healthInterpretation:
      luaScript: |
        local kube = require("kube")
        function InterpretHealth(obj)
          local ready = kube.findCondition(obj, "Ready", "True")
          return ready ~= nil and (ready.reason == "Succeeded" or ready.reason == "ChartPullSucceeded")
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
            { kind = "Secret", name = kube.get(obj, "spec.verify.secretRef.name") })
        end
