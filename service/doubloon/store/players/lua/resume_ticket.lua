-- Puts a suspended ticket back in its line, if its player is present.
-- KEYS: as in queue.lua. ARGV: the arguments of join_line.
--- @include players/lua/queue.lua

local member, time = ARGV[1], ARGV[#ARGV]
if not redis.call('ZSCORE', suspended, member) then return end
if not is_present(player_of(member), time) then return end
join_line(unpack(ARGV))
redis.call('ZREM', suspended, member)
