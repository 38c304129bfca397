--- @include lua/now.lua

-- KEYS: an outbox. ARGV: the least score that counts. Gives the store's time and the first score.
return {now(), redis.call('ZRANGEBYSCORE', KEYS[1], ARGV[1], '+inf', 'WITHSCORES', 'LIMIT', 0, 1)[2]}
