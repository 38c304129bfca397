-- Expires the cursors that had expired when a backup was made.
-- KEYS: 1 the order of a bucket's feed, 2 its items. ARGV: 1 the last dropped position.
local dropped, last, was_read = unpack(redis.call('HMGET', KEYS[2], 'dropped', 'last', 'read'))
-- In a feed that was read, add.lua has added every imported match anew, so nothing is missing.
if was_read or tonumber(ARGV[1]) <= (tonumber(dropped) or 0) then return end
redis.call('HSET', KEYS[2], 'dropped', ARGV[1])
if tonumber(ARGV[1]) > (tonumber(last) or 0) then redis.call('HSET', KEYS[2], 'last', ARGV[1]) end
