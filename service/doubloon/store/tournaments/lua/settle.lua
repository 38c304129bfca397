-- Ends a tournament's due work, unless an append has made more. Returns 1 if it did.
-- KEYS: 1 as in head.lua, 2 its unconfirmed matches, 3 the due tournaments.
-- ARGV: 1-2 as in head.lua, 3 its id, 4 when it is due next, or '' for not until an append.
--- @include tournaments/lua/head.lua

if not is_up_to_date() or redis.call('EXISTS', KEYS[2]) == 1 then return 0 end
if ARGV[4] == '' then
  redis.call('ZREM', KEYS[3], ARGV[3])
else
  redis.call('ZADD', KEYS[3], ARGV[4], ARGV[3])
end
return 1
