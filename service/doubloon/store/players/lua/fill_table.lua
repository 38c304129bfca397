-- Pairs tickets for a match in which AIs fill the other seats. It does so only if all of them are
-- still in the line, and all their players are present.
-- KEYS: as in queue.lua. ARGV: 1 the time, 2 an unused match id, then the tickets' members.
--- @include players/lua/queue.lua

local members = {unpack(ARGV, 3)}
for _, member in ipairs(members) do
  if not redis.call('ZSCORE', line, member) then return end
end
for _, member in ipairs(members) do
  if not is_present(player_of(member), ARGV[1]) then suspend_tickets(player_of(member)) end
end
if not leaving[1] then pair(ARGV[2], members) end
remove_leaving()
