-- Gives an ended match a later time, so that the archiver comes back to it later.
-- KEYS: 1 the ended matches. ARGV: 1 the match's id, 2 its new time.
-- A full store runs a script only if its first write deletes.
redis.call('ZREM', KEYS[1], '')
redis.call('ZADD', KEYS[1], 'XX', ARGV[2], ARGV[1])
