-- Links a match and its rematch, unless it has another.
-- KEYS: the private hashes of 1 the match and 2 its rematch. ARGV: 1-2 their ids.
if redis.call('HSETNX', KEYS[1], 'rematch', ARGV[2]) == 1 then
  redis.call('HSET', KEYS[2], 'rematch_of', ARGV[1])
end
