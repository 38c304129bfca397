-- Records the presence of a player who has tickets, and schedules any suspended ones to resume.
-- KEYS: 1 the player's tickets, 2 the players who are present, 3 the suspended tickets, 4 the
--   players whose tickets will resume.
-- ARGV: 1 the player's id, 2 until when they count as present, 3 when their tickets resume.
local player = ARGV[1]
if redis.call('EXISTS', KEYS[1]) == 0 then return end
redis.call('ZADD', KEYS[2], ARGV[2], player)
if redis.call('ZLEXCOUNT', KEYS[3], '[' .. player, '(' .. player .. '!') > 0 then
  redis.call('ZADD', KEYS[4], 'NX', ARGV[3], player)
end
