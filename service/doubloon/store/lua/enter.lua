-- Further KEYS: the player's tickets, and this ticket once it is seated. ARGV: the ticket's name,
-- content and place, the seats of a table, an unused match id, the milliseconds until AIs fill the
-- table (or ''), and the most tickets of a player. Gives the ticket as stored, or false if full.
local tickets, seated = KEYS[4], KEYS[5]
local name, ticket, place, seats, match, fill_after, most = unpack(ARGV)
local known = redis.call('HGET', tickets, name) or redis.call('GET', seated)
if known then return known end
if redis.call('HLEN', tickets) >= tonumber(most) then return false end

redis.call('HSET', tickets, name, ticket)
redis.call('ZADD', line, 0, place)
if fill_after ~= '' then redis.call('ZADD', fills, now() + fill_after, place) end

-- A line never holds a table's worth of players, so one ticket fills one table at most.
local places, from = {}, '-'
while #places < tonumber(seats) do
  local oldest = redis.call('ZRANGEBYLEX', line, from, '+', 'LIMIT', 0, 1)[1]
  if not oldest then return ticket end
  places[#places + 1] = oldest
  from = '(' .. string.match(oldest, '^%S+') .. '!'
end
pair(match, places)
return ticket
