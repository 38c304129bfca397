--- @include lua/now.lua
--- @include work/lua/lease.lua

-- KEYS: an outbox. ARGV: a match, and the milliseconds until it may be claimed again.
redis.call('ZADD', KEYS[1], 'XX', lease_until(now() + ARGV[2]), ARGV[1])
