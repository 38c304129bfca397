--- @include players/lua/queue.lua

-- Further KEYS: the player's tickets, this ticket once it is seated, and its address's. ARGV: its
-- name and content, the most tickets of a player, until when they are present, then join_line's.
-- Gives the ticket as stored, or false if the player has too many.
local tickets, seated = KEYS[6], KEYS[7]
local name, ticket, most, present_until, place = unpack(ARGV)
local known = redis.call('HGET', tickets, name) or redis.call('GET', seated)
if known then return known end
if redis.call('HLEN', tickets) >= tonumber(most) then return false end

redis.call('HSET', tickets, name, ticket)
redis.call('SADD', KEYS[8], place)
redis.call('ZADD', present, present_until, player_of(place))
redis.call('ZREMRANGEBYSCORE', present, '-inf', ARGV[#ARGV])
join_line(unpack(ARGV, 5))
return ticket
