--- @include players/lua/queue.lua

-- Puts a ticket that is asleep back in its line. ARGV: those of join_line.
local place, time = ARGV[1], ARGV[#ARGV]
if not redis.call('ZSCORE', asleep, place) or not is_present(player_of(place), time) then return end
join_line(unpack(ARGV))
redis.call('ZREM', asleep, place)
