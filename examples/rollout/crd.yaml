# A small part of the Rollout API: enough to refuse a step that is not an object.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: rollouts.argoproj.io
spec:
  group: argoproj.io
  scope: Namespaced
  names: {kind: Rollout, plural: rollouts}
  versions:
  - name: v1alpha1
    served: true
    storage: true
    subresources:
      status: {}
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              replicas: {type: integer, format: int32}
              paused: {type: boolean}
              restartAt: {type: string, format: date-time}
              selector: {type: object, x-kubernetes-preserve-unknown-fields: true}
              template: {type: object, x-kubernetes-preserve-unknown-fields: true}
              strategy:
                type: object
                properties:
                  canary:
                    type: object
                    properties:
                      steps:
                        type: array
                        items:
                          type: object
                          properties:
                            setWeight: {type: integer}
                            pause:
                              type: object
                              properties:
                                duration: {x-kubernetes-int-or-string: true}
          status:
            type: object
            properties:
              observedGeneration: {type: string}
              phase: {type: string}
              message: {type: string}
              selector: {type: string}
              currentPodHash: {type: string}
              stableRS: {type: string}
              currentStepIndex: {type: integer}
              replicas: {type: integer}
              readyReplicas: {type: integer}
              availableReplicas: {type: integer}
              updatedReplicas: {type: integer}
              HPAReplicas: {type: integer}
