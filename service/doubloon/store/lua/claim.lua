-- KEYS: an outbox. ARGV: the most matches to claim, and the lease in milliseconds.
local time = now()
local due = redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', time, 'LIMIT', 0, ARGV[1])
for _, match in ipairs(due) do
  redis.call('ZADD', KEYS[1], time + ARGV[2], match)
end
return due
