-- KEYS: an outbox. ARGV: the most matches to claim, the lease in milliseconds, and the latest time
-- that counts as come.
local time = now()
local latest = math.min(time, tonumber(ARGV[3]))
local due = redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', latest, 'LIMIT', 0, ARGV[1])
for _, match in ipairs(due) do
  redis.call('ZADD', KEYS[1], time + ARGV[2], match)
end
return due
