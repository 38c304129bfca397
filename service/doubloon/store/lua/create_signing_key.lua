-- Adds a signing key as the newest, even if the clock has been set back.
-- KEYS: 1 the signing keys. ARGV: 1 the key, 2 'first' to add it only if there is none, 'next' to
--   keep the others, or 'only' to remove them.
--- @include lua/now.lua

local newest = redis.call('ZRANGE', KEYS[1], -1, -1, 'WITHSCORES')[2]
if newest and ARGV[2] == 'first' then return end
-- A full store runs a script only if its first write deletes, and a server must start on one.
redis.call('ZREM', KEYS[1], '')
redis.call('ZADD', KEYS[1], math.max(now(), (tonumber(newest) or 0) + 1), ARGV[1])
if ARGV[2] == 'only' then redis.call('ZREMRANGEBYRANK', KEYS[1], 0, -2) end
