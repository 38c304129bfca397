-- Replaces a match's result. It keeps the old result's position, or else takes the next one.
-- KEYS: 1 a game's results.
-- ARGV: 1 the match's id, 2 the new result as JSON, 3 the field to store it under.
local stored = redis.call('HGET', KEYS[1], ARGV[1])
local place = stored and cjson.decode(stored).place or redis.call('HLEN', KEYS[1])
-- A full store runs a script only if its first write deletes.
redis.call('HDEL', KEYS[1], '')
redis.call('HSET', KEYS[1], ARGV[3], string.format('{"place":%d,%s', place, string.sub(ARGV[2], 2)))
if ARGV[1] ~= ARGV[3] then redis.call('HDEL', KEYS[1], ARGV[1]) end
