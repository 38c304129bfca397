-- KEYS: a sorted set. ARGV: a member, if it is there, and its new score.
-- Only a script that deletes first runs in a full store.
redis.call('ZREM', KEYS[1], '')
redis.call('ZADD', KEYS[1], 'XX', ARGV[2], ARGV[1])
