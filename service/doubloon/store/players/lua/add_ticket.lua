-- Adds a ticket to its line. Returns the ticket as stored, or false if the player has too many.
-- KEYS: 1-5 as in queue.lua, 6 the player's tickets, 7 this ticket once it is seated, 8 the
--   address's tickets.
-- ARGV: 1 the ticket's name, 2 its JSON, 3 how many tickets the player may have, 4 until when the
--   player counts as present, then the arguments of join_line.
--- @include players/lua/queue.lua

local tickets, seated = KEYS[6], KEYS[7]
local name, ticket, max_tickets, present_until, member = unpack(ARGV)
local known = redis.call('HGET', tickets, name) or redis.call('GET', seated)
if known then return known end
if redis.call('HLEN', tickets) >= tonumber(max_tickets) then return false end

redis.call('HSET', tickets, name, ticket)
redis.call('SADD', KEYS[8], member)
redis.call('ZADD', present, present_until, player_of(member))
redis.call('ZREMRANGEBYSCORE', present, '-inf', ARGV[#ARGV])
join_line(unpack(ARGV, 5))
return ticket
