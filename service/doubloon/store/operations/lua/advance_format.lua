#!lua flags=allow-oom
-- KEYS: the stored format. ARGV: the version that has been migrated, and the next.
if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('SET', KEYS[1], ARGV[2]) end
