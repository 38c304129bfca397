-- ARGV: an unused match id, then the places to seat, if all of them are still in the line.
local places = {unpack(ARGV, 2)}
for _, place in ipairs(places) do
  if not redis.call('ZSCORE', line, place) then return end
end
pair(ARGV[1], places)
