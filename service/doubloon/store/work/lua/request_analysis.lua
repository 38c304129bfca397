-- Queues an analysis unless it is settled or already queued. Returns {report, failed, share, 1 if
-- it was queued now}, or false if the queue has no room.
-- KEYS: 1 the analysis, 2 its outbox, 3 that outbox's index by owner.
-- ARGV: 1 the match's id, 2 the owner who asks, 3 their address, 4 how many matches may wait in
--   this outbox, 5 how many of those may be from one address.
--- @include lua/now.lua

local match, owner, address, max_waiting, max_per_address = unpack(ARGV)
local report, failed, share = unpack(redis.call('HMGET', KEYS[1], 'report', 'failed', 'share'))
local new = not (report or failed or redis.call('ZSCORE', KEYS[2], match))
if new then
  local waiting = redis.call('ZLEXCOUNT', KEYS[3], '[' .. address .. '-', '(' .. address .. '.')
  if waiting >= tonumber(max_per_address) then return false end
  if redis.call('ZCARD', KEYS[2]) >= tonumber(max_waiting) then return false end
  local time = now()
  redis.call('ZADD', KEYS[2], time, match)
  redis.call('ZADD', KEYS[3], 0, string.format('%s-%013.0f-%s', owner, time, match))
end
return {report or '', failed or '', share or '', new and 1 or 0}
