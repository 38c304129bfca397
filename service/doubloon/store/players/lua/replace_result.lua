-- KEYS: a ledger. ARGV: a match's id, a result as JSON, and the id to keep it under. The result has
-- the match's place, or else the next. Only a script that deletes first runs in a full store.
local held = redis.call('HGET', KEYS[1], ARGV[1])
local place = held and cjson.decode(held).place or redis.call('HLEN', KEYS[1])
redis.call('HDEL', KEYS[1], '')
redis.call('HSET', KEYS[1], ARGV[3], string.format('{"place":%d,%s', place, string.sub(ARGV[2], 2)))
if ARGV[1] ~= ARGV[3] then redis.call('HDEL', KEYS[1], ARGV[1]) end
