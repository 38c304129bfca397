-- Drops the oldest items of a bucket's feed, and returns how many. It works in a full store.
-- KEYS: 1 its order, 2 its items.
-- ARGV: 1 the position up to which to drop, 2 how many to keep at most (-1 for any number), 3 how
--   many to drop at most.
local count = redis.call('ZCOUNT', KEYS[1], '-inf', ARGV[1])
if ARGV[2] ~= '-1' then count = math.max(count, redis.call('ZCARD', KEYS[1]) - ARGV[2]) end
count = math.min(count, tonumber(ARGV[3]))
if count == 0 then return 0 end
local rows = redis.call('ZRANGE', KEYS[1], 0, count - 1, 'WITHSCORES')
for i = 1, #rows, 2 do redis.call('HDEL', KEYS[2], rows[i]) end
local dropped = math.max(tonumber(rows[#rows]), tonumber(redis.call('HGET', KEYS[2], 'dropped')) or 0)
redis.call('HSET', KEYS[2], 'dropped', string.format('%.0f', dropped))
redis.call('ZREMRANGEBYRANK', KEYS[1], 0, count - 1)
return count
