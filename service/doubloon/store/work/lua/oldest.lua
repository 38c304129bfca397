-- Returns the store's time, and the lowest score in an outbox if there is one.
-- KEYS: 1 an outbox. ARGV: 1 the lowest score that counts.
--- @include lua/now.lua

local first = redis.call('ZRANGEBYSCORE', KEYS[1], ARGV[1], '+inf', 'WITHSCORES', 'LIMIT', 0, 1)
return {now(), first[2]}
