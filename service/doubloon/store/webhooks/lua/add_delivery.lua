-- Included by append.lua, after now.lua. Queues an event if its player's webhook wants it.
-- `wanted` and `due` are the bucket's keys, and `queue` is the player's in it.
local MAX_PENDING = 512

local function add_delivery(wanted, due, queue, player, event_type, body, channel, notification)
  local event_types = redis.call('HGET', wanted, player)
  if not (event_types and string.find(event_types, event_type, 1, true)) then return end
  local time = now()
  redis.call('ZADD', queue, 'NX', time, '0 ' .. body)
  if redis.call('ZCARD', queue) > MAX_PENDING then
    -- A delivery that has been tried is older than those that have not, but is due later.
    local last = redis.call('ZRANGE', queue, -1, -1, 'WITHSCORES')
    redis.call(tonumber(last[2]) > time and 'ZPOPMAX' or 'ZPOPMIN', queue)
  end
  redis.call('ZADD', due, 'LT', time, player)
  redis.pcall('PUBLISH', channel, notification .. ' ' .. player)
end
