-- KEYS: a game's ledger, ratings and leaderboard, read at one moment. Redis 7.0 would refuse a
-- transaction while it is out of memory.
local board = redis.call('ZRANGE', KEYS[3], 0, -1, 'WITHSCORES')
return {redis.call('HLEN', KEYS[1]), redis.call('HGETALL', KEYS[2]), board}
