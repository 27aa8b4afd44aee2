-- A health check: obj goes in, and a status and a message come out.
local status = obj.status or {}
if status.observedGeneration ~= tostring(obj.metadata.generation) then
  return { status = "Progressing", message = "Waiting for the controller" }
end
if status.phase == "Paused" then
  return { status = "Suspended", message = status.message }
end
return { status = status.phase or "Progressing", message = status.message }
