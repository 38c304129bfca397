-- Withdraws a ticket and returns 1, or returns 0 if it is already paired or gone.
-- KEYS: 1-5 as in queue.lua, 6 the player's tickets, 7 the address's tickets.
-- ARGV: 1 the ticket's member, 2 its name.
--- @include players/lua/queue.lua

local removed = redis.call('ZREM', line, ARGV[1]) + redis.call('ZREM', suspended, ARGV[1])
if removed == 0 then return 0 end
redis.call('ZREM', fill_times, ARGV[1])
redis.call('SREM', KEYS[7], ARGV[1])
return redis.call('HDEL', KEYS[6], ARGV[2])
