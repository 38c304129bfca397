-- KEYS: a game's ledger, ratings and leaderboard. ARGV: the ledger's length as the caller knows it
-- and a match's id and result to add (all '' for a repair), and for each player their id, their
-- rating as the caller knows it and as it is to be (or ''), and their points.
local ledger, ratings, board = KEYS[1], KEYS[2], KEYS[3]
if ARGV[2] ~= '' and redis.call('HLEN', ledger) ~= tonumber(ARGV[1]) then return 0 end
for i = 4, #ARGV, 4 do
  if (redis.call('HGET', ratings, ARGV[i]) or '') ~= ARGV[i + 1] then return 0 end
end
-- Only a script that deletes first runs in a full store, where matches must be rated to leave it.
redis.call('HDEL', ledger, '')
if ARGV[2] ~= '' and redis.call('HSETNX', ledger, ARGV[2], ARGV[3]) == 0 then return 0 end
for i = 4, #ARGV, 4 do
  if ARGV[i + 2] == '' then
    redis.call('HDEL', ratings, ARGV[i])
    redis.call('ZREM', board, ARGV[i])
  else
    redis.call('HSET', ratings, ARGV[i], ARGV[i + 2])
    redis.call('ZADD', board, ARGV[i + 3], ARGV[i])
  end
end
return 1
