--- @include lua/now.lua

-- KEYS: an analysis, its outbox, and the same by owner. ARGV: the match, who asks, their address,
-- the most matches that may wait there, and the most of one address.
local match, owner, address, most, most_of_address = unpack(ARGV)
local report, failed, share = unpack(redis.call('HMGET', KEYS[1], 'report', 'failed', 'share'))
local new = not (report or failed or redis.call('ZSCORE', KEYS[2], match))
if new then
  local own = redis.call('ZLEXCOUNT', KEYS[3], '[' .. address .. '-', '(' .. address .. '.')
  if own >= tonumber(most_of_address) then return false end
  if redis.call('ZCARD', KEYS[2]) >= tonumber(most) then return false end
  local time = now()
  redis.call('ZADD', KEYS[2], time, match)
  redis.call('ZADD', KEYS[3], 0, string.format('%s-%013.0f-%s', owner, time, match))
end
return {report or '', failed or '', share or '', new and 1 or 0}
