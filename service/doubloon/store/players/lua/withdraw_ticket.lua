--- @include players/lua/queue.lua

-- Further KEYS: the player's tickets, and the address's. ARGV: a ticket's place and name. One that
-- is paired stays.
if redis.call('ZREM', line, ARGV[1]) + redis.call('ZREM', asleep, ARGV[1]) == 0 then return 0 end
redis.call('ZREM', fills, ARGV[1])
redis.call('SREM', KEYS[7], ARGV[1])
return redis.call('HDEL', KEYS[6], ARGV[2])
