apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata:
  name: shop
  namespace: retail
spec:
  replicas: 2
  selector:
    matchLabels: {app: shop}
  strategy:
    canary:
      steps:
      - setWeight: 40
      - pause: {}
  template:
    metadata:
      labels: {app: shop}
    spec:
      securityContext: {}
      containers:
      - name: web
        image: shop:2.4
        resources: {}
        envFrom:
        - configMapRef: {name: shop-settings}
