-- KEYS: a line, the times at which AIs fill tables, and the pairings. A ticket's place in a line
-- is 'PLAYER TIME TICKET', so each player's places lie together, oldest first.
local line, fills, pairings = KEYS[1], KEYS[2], KEYS[3]

-- From here on the tickets are that match's, whoever comes to make it.
local function pair(match, places)
  redis.call('ZREM', line, unpack(places))
  redis.call('ZREM', fills, unpack(places))
  redis.call('HSET', pairings, match, table.concat(places, '\n'))
end

