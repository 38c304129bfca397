-- Records a heartbeat, and an outage if the last one was too long ago. Returns all the outages.
-- KEYS: 1 the time of the last heartbeat, 2 the list of outages.
-- ARGV: 1 the longest gap in milliseconds that is not an outage, 2 how many outages to keep.
--- @include lua/now.lua

local time, last = now(), tonumber(redis.call('GET', KEYS[1]) or 0)
local max_gap, max_outages = tonumber(ARGV[1]), tonumber(ARGV[2])

-- Drops the shortest of the older half. Old outages affect only long turns, and short ones least.
local function drop_one_outage()
  local shortest, min_length
  for _, outage in ipairs(redis.call('LRANGE', KEYS[2], 0, math.floor(max_outages / 2))) do
    local from, to = string.match(outage, '(%d+) (%d+)')
    if not min_length or to - from < min_length then shortest, min_length = outage, to - from end
  end
  redis.call('LREM', KEYS[2], 1, shortest)
end

if time - last > max_gap then
  if redis.call('RPUSH', KEYS[2], string.format('%.0f %.0f', last, time)) > max_outages then
    drop_one_outage()
  end
end
-- Each write goes to disk, so a heartbeat that closely follows another is not written.
if time - last > max_gap / 5 then redis.call('SET', KEYS[1], string.format('%.0f', time)) end
return redis.call('LRANGE', KEYS[2], 0, -1)
