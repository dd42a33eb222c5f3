# What a driver needs in its namespace, and so does whoever runs spark-submit:
#   kubectl apply -n NAMESPACE -f role.yaml
apiVersion: v1
kind: ServiceAccount
metadata:
  name: firesteel
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: firesteel
rules:
  - apiGroups: [""]
    resources: [pods]
    verbs: [create, get, list, watch, delete, deletecollection]
  - apiGroups: [""]
    resources: [secrets]
    verbs: [create, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: firesteel
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: firesteel
subjects:
  - kind: ServiceAccount
    name: firesteel
