-- Removes a tournament whose log is in the archive. Returns 1, or 0 if it still has work to do.
-- KEYS: 1 as in head.lua, 2 its unconfirmed matches, 3 the due tournaments, 4 the owners, 5 the count
--   of archived tournaments.
-- ARGV: 1-2 as in head.lua, 3 its id.
-- A full store runs a script only if its first write deletes, as this one's does.
--- @include tournaments/lua/head.lua

if not is_up_to_date() or redis.call('EXISTS', KEYS[2]) == 1 then return 0 end
redis.call('DEL', entries)
redis.call('ZREM', KEYS[3], ARGV[3])
redis.call('HDEL', KEYS[4], ARGV[3])
redis.call('INCR', KEYS[5])
return 1
