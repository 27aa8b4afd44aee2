replicas: "5"
