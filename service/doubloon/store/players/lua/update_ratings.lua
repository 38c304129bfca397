-- Compare-and-set for ratings, which also adds the result that changes them. Returns 1, or 0 if
-- anything differs from what the caller read.
-- KEYS: a game's 1 results, 2 ratings and 3 leaderboard.
-- ARGV: 1 the number of results that the caller read, 2 the match's id, 3 its result (all three are
--   '' for a repair), then four for each player: their id, the rating that the caller read, the new
--   rating ('' to remove it) and their score on the leaderboard.
local results, ratings, leaderboard = KEYS[1], KEYS[2], KEYS[3]
if ARGV[2] ~= '' and redis.call('HLEN', results) ~= tonumber(ARGV[1]) then return 0 end
for i = 4, #ARGV, 4 do
  if (redis.call('HGET', ratings, ARGV[i]) or '') ~= ARGV[i + 1] then return 0 end
end
-- A full store runs a script only if its first write deletes. Archiving must rate matches there.
redis.call('HDEL', results, '')
if ARGV[2] ~= '' and redis.call('HSETNX', results, ARGV[2], ARGV[3]) == 0 then return 0 end
for i = 4, #ARGV, 4 do
  if ARGV[i + 2] == '' then
    redis.call('HDEL', ratings, ARGV[i])
    redis.call('ZREM', leaderboard, ARGV[i])
  else
    redis.call('HSET', ratings, ARGV[i], ARGV[i + 2])
    redis.call('ZADD', leaderboard, ARGV[i + 3], ARGV[i])
  end
end
return 1
