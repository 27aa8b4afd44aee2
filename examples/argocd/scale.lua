-- An action: obj and actionParams go in, and the changed object comes out.
local replicas = tonumber(actionParams.replicas)
if replicas == nil or replicas < 0 then
  error("replicas must be a count, not " .. tostring(actionParams.replicas), 0)
end
obj.spec.replicas = replicas
return obj
