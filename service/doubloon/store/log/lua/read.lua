-- Returns what the caller has missed of a log. It has the KEYS and ARGV of missed_entries.lua.
-- If the caller is up to date, it returns the id of the match's rematch, which no entry announces.
-- If ARGV[3] is given and more entries than that were missed, it returns only their number.
--- @include log/lua/missed_entries.lua

if ARGV[3] then
  local count = redis.call('XLEN', log) - known_seq - 1
  if count > tonumber(ARGV[3]) then return count end
end
local missed = missed_entries()
if missed then return missed end
if known_seq >= 0 then return redis.call('HGET', private, 'rematch') end
return {{}, redis.call('HGETALL', private), 0}
