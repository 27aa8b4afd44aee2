name: scaling keeps the empty pause
operation: ReviseReplica
desiredObj:
  apiVersion: argoproj.io/v1alpha1
  kind: Rollout
  spec:
    replicas: 2
    strategy: {canary: {steps: [{setWeight: 40}, {pause: {}}]}}
inputReplicas: 5
output:
  revised:
    apiVersion: argoproj.io/v1alpha1
    kind: Rollout
    spec:
      replicas: 5
      strategy: {canary: {steps: [{setWeight: 40}, {pause: {}}]}}
---
name: a Rollout without a count is an error
operation: InterpretReplica
desiredObj: {apiVersion: argoproj.io/v1alpha1, kind: Rollout, spec: {}}
errorContains: [replica count, nil]
