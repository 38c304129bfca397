-- Returns what the caller has missed of a log. It has the KEYS and ARGV of missed_entries.lua.
-- If ARGV[3] is given and more entries than that were missed, it returns only their number.
--- @include log/lua/missed_entries.lua

if ARGV[3] then
  local count = redis.call('XLEN', log) - known_seq - 1
  if count > tonumber(ARGV[3]) then return count end
end
return missed_entries()
