#!lua flags=allow-oom
-- Raises the stored format, unless another process has already done so.
-- KEYS: 1 the stored format. ARGV: 1 the version that has been migrated from, 2 the next version.
if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('SET', KEYS[1], ARGV[2]) end
