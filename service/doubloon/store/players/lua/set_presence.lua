-- KEYS: a player's tickets, until when players are present, the places that are asleep, and when
-- players' tickets wake. ARGV: the player, until when they are present, and when theirs would wake.
local player = ARGV[1]
if redis.call('EXISTS', KEYS[1]) == 0 then return end
redis.call('ZADD', KEYS[2], ARGV[2], player)
if redis.call('ZLEXCOUNT', KEYS[3], '[' .. player, '(' .. player .. '!') > 0 then
  redis.call('ZADD', KEYS[4], 'NX', ARGV[3], player)
end
