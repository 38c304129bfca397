-- Included by append.lua, after now.lua. Queues an event if its player's webhook wants it.
-- `wanted` and `due` are the bucket's keys, and `queue` is the player's in it.
local MAX_PENDING = 512

local function add_delivery(wanted, due, queue, player, event_type, body, channel, notification)
  local event_types = redis.call('HGET', wanted, player)
  if not (event_types and string.find(event_types, event_type, 1, true)) then return end
  local time = now()
  redis.call('ZREMRANGEBYRANK', queue, 0, -MAX_PENDING)
  redis.call('ZADD', queue, 'NX', time, body)
  redis.call('ZADD', due, 'NX', time, player)
  redis.pcall('PUBLISH', channel, notification)
end
