-- Removes a delivery, or replaces it by its retry. Returns whether another delivery is due.
-- KEYS and ARGV as in queue.lua. ARGV: 2 the delivery, and for a retry 3 what replaces it and
--   4 the milliseconds until then.
--- @include lua/now.lua
--- @include webhooks/lua/queue.lua

even_if_full()
local member, retry = ARGV[2], ARGV[3]
-- One that was deleted during its attempt must not come back.
if retry and redis.call('ZSCORE', queue, member) then
  redis.call('ZADD', queue, time + ARGV[4], retry)
end
return reindex(retry ~= member and member or nil)
