-- Removes items from a bucket's feed. KEYS: 1 its order, 2 its items. ARGV: the items' ids.
redis.call('HDEL', KEYS[2], unpack(ARGV))
redis.call('ZREM', KEYS[1], unpack(ARGV))
