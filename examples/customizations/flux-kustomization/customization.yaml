apiVersion: config.karmada.io/v1alpha1
kind: ResourceInterpreterCustomization
metadata:
  name: flux-kustomization
spec:
  target:
    apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
  customizations:
    statusReflection:
      luaScript: |
        local kube = require("kube")
        function ReflectStatus(obj)
          return kube.reflectStatus(obj, { "conditions", "lastAppliedRevision", "lastAttemptedRevision" })
        end
    statusAggregation:
      luaScript: |
        local kube = require("kube")
        function AggregateStatus(obj, items)
          return kube.aggregateStatus(obj, items, {
            last = { lastAppliedRevision = "", lastAttemptedRevision = "" },
            conditions = { negative = { "Reconciling", "Stalled" } },
          })
        end
    healthInterpretation:
      luaScript: |
        local kube = require("kube")
        function InterpretHealth(obj)
          local ready = kube.findCondition(obj, "Ready", "True")
          return ready ~= nil and ready.reason == "ReconciliationSucceeded"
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
            { kind = "Secret", name = kube.get(obj, "spec.decryption.secretRef.name") },
            { kind = "Secret", name = kube.get(obj, "spec.kubeConfig.secretRef.name") },
            { kind = "ServiceAccount", name = obj.spec.serviceAccountName },
            kube.get(obj, "spec.postBuild.substituteFrom"))
        end
