-- Returns the delivery that has been due for longest, if any, and postpones it for the lease.
-- KEYS and ARGV as in queue.lua. ARGV: 2 the lease in milliseconds.
--- @include lua/now.lua
--- @include webhooks/lua/queue.lua

even_if_full()
local member = redis.call('ZRANGEBYSCORE', queue, '-inf', time, 'LIMIT', 0, 1)[1]
if member then redis.call('ZADD', queue, time + ARGV[2], member) end
reindex()
return member or false
