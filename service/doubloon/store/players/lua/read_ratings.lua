-- Returns the number of results, the ratings and the leaderboard, all as of one moment. It is a
-- script because a full Redis 7.0 refuses transactions.
-- KEYS: a game's 1 results, 2 ratings and 3 leaderboard.
local leaderboard = redis.call('ZRANGE', KEYS[3], 0, -1, 'WITHSCORES')
return {redis.call('HLEN', KEYS[1]), redis.call('HGETALL', KEYS[2]), leaderboard}
