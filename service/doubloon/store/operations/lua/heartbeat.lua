--- @include lua/now.lua

-- KEYS: the time of the last pulse, and the list of outages. ARGV: the milliseconds of silence that
-- are an outage, and the most outages to keep.
local time, last = now(), tonumber(redis.call('GET', KEYS[1]) or 0)
local silence, most = tonumber(ARGV[1]), tonumber(ARGV[2])

-- Old outages matter only to long turns, and the short ones hardly even to those.
local function forget_one()
  local shortest, least
  for _, outage in ipairs(redis.call('LRANGE', KEYS[2], 0, math.floor(most / 2))) do
    local down, back = string.match(outage, '(%d+) (%d+)')
    if not least or back - down < least then shortest, least = outage, back - down end
  end
  redis.call('LREM', KEYS[2], 1, shortest)
end

if time - last > silence then
  if redis.call('RPUSH', KEYS[2], string.format('%.0f %.0f', last, time)) > most then
    forget_one()
  end
end
-- Each write goes to disk, so many processes make no more of them than two would.
if time - last > silence / 5 then redis.call('SET', KEYS[1], string.format('%.0f', time)) end
return redis.call('LRANGE', KEYS[2], 0, -1)
