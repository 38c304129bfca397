-- Ends a pairing whose match has been created, and remembers that match in each of its tickets.
-- KEYS: 1 the pairings, then three for each ticket: its player's tickets, its own key once it is
--   seated, and its address's tickets.
-- ARGV: 1 the match's id, 2 the seconds to remember a ticket, then three for each ticket: its name,
--   its member and its new JSON.
if redis.call('HDEL', KEYS[1], ARGV[1]) == 0 then return end
for i = 2, #KEYS, 3 do
  redis.call('HDEL', KEYS[i], ARGV[i + 1])
  redis.call('SREM', KEYS[i + 2], ARGV[i + 2])
  redis.call('SET', KEYS[i + 1], ARGV[i + 3], 'EX', ARGV[2])
end
