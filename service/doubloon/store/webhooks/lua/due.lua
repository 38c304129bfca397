-- Returns the players who have a delivery that is due. KEYS: 1 a bucket's players, by when that is.
--- @include lua/now.lua

return redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', now())
