--- @include players/lua/queue.lua

-- ARGV: the time, an unused match id, then the places to seat, if all of them are still in the line
-- and their players are present.
local places = {unpack(ARGV, 3)}
for _, place in ipairs(places) do
  if not redis.call('ZSCORE', line, place) then return end
end
for _, place in ipairs(places) do
  if not is_present(player_of(place), ARGV[1]) then put_to_sleep(player_of(place)) end
end
if not leaving[1] then pair(ARGV[2], places) end
clear_line()
