-- KEYS: the time of the last pulse, and the list of outages. ARGV: in milliseconds, the silence
-- that is an outage and the time within which two are one; then the most outages to keep.
local time, last = now(), tonumber(redis.call('GET', KEYS[1]) or 0)
local silence = tonumber(ARGV[1])
if time - last > silence then
  local down, back = string.match(redis.call('LINDEX', KEYS[2], -1) or '', '(%d+) (%d+)')
  if back and last - back < tonumber(ARGV[2]) then
    redis.call('RPOP', KEYS[2])
    last = down
  end
  redis.call('RPUSH', KEYS[2], string.format('%.0f %.0f', last, time))
  redis.call('LTRIM', KEYS[2], -ARGV[3], -1)
end
-- Each write goes to disk, so many processes make no more of them than two would.
if time - last > silence / 5 then redis.call('SET', KEYS[1], string.format('%.0f', time)) end
return redis.call('LRANGE', KEYS[2], 0, -1)
