-- Removes the link between a match and its rematch. A damaged key must not stop a deletion.
-- KEYS: the private hashes of 1 the match and 2 its rematch.
redis.pcall('HDEL', KEYS[1], 'rematch')
redis.pcall('HDEL', KEYS[2], 'rematch_of')
