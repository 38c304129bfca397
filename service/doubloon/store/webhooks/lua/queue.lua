-- Included by the scripts that change one player's queue in one bucket.
-- KEYS: 1 the queue, 2 the bucket's players by when they are due. ARGV: 1 the player's id.
local queue, due, player, time = KEYS[1], KEYS[2], ARGV[1], now()

-- A full store runs a script only if its first write deletes. Deliveries must drain there too.
local function even_if_full()
  redis.call('ZREM', due, '')
end

-- Removes `done` if it is given, and makes the player due when their first delivery is. Returns
-- whether that is now.
local function reindex(done)
  local first = redis.call('ZRANGE', queue, 0, 1, 'WITHSCORES')
  local at = first[first[1] == done and 4 or 2]
  if done then redis.call('ZREM', queue, done) end
  if at then redis.call('ZADD', due, at, player) else redis.call('ZREM', due, player) end
  return at ~= nil and tonumber(at) <= time
end
