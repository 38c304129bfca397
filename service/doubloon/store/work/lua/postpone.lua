-- Extends a match's lease.
-- KEYS: 1 an outbox. ARGV: 1 the match's id, 2 the milliseconds until it may be claimed again.
--- @include lua/now.lua
--- @include work/lua/lease.lua

redis.call('ZADD', KEYS[1], 'XX', lease_until(now() + ARGV[2]), ARGV[1])
