-- obj: {a: {list: [x, null], none: null, no: false}, id: 9007199254740993, empty: {}}
local t = {}
kube.object(t) == t, t, kube.array({ 1 }), kube.array(obj.empty) --> true, {}, [1], []
kube.object({ 1 }) --> error: kube.object: argument: the table has list items
kube.array({ a = 1 }) --> error: kube.array: argument: the table has named fields
kube.array("x") --> error: kube.array: argument: want a table, got the string "x"
kube.get(obj, "a.no", 1), kube.get(obj, "a.none", 1), kube.get(obj, "a.list.2", 1), kube.get(obj, { "a", "list", 1 }) --> false, 1, 1, x
kube.get(nil, "a"), kube.get(obj, "id.x.y"), kube.get(obj, "a") == obj.a --> null, null, true
kube.get(obj) --> error: kube.get: path: want a value, got nil
kube.parseTime("2025-01-09T09:00:00.5+01:00") --> 1736409600
kube.parseTime("yesterday") --> error: want an RFC 3339 time, got the string "yesterday"
local copy = kube.copy(obj)
copy.a.list[1], copy.a.no = "changed", nil
obj.a, copy --> {list: [x, null], none: null, "no": false}, {a: {list: [changed, null], none: null}, id: 9007199254740993, empty: {}}
t.self = t
kube.copy(t) --> error: kube.copy: self: cycle
