-- Removes a match from the store. Returns 1, or 0 if the log has moved on.
-- KEYS: 1-2 as in missed_entries.lua, 3 the matches set aside, 4 the count of archived matches,
--   5 the match's analysis, 6 the owners' totals, then one sorted set for each of `members`.
-- ARGV: 1-2 as in missed_entries.lua, 3 the plan as JSON.
-- A full store runs a script only if its first write deletes, as this one's does.
--- @include log/lua/missed_entries.lua
--- @include log/lua/live_size.lua

if known_seq >= 0 and missed_entries() then return 0 end
local plan = cjson.decode(ARGV[3])
for _, topic in ipairs(plan.topics) do redis.call('PUBLISH', plan.channel, topic) end
redis.call('DEL', log, KEYS[5])
if redis.call('TYPE', private).ok == 'hash' then
  set_live_size(KEYS[6], 0)
  -- The links to rematches outlive archiving. A deletion removes them afterwards.
  local kept = {rematch = true, rematch_of = true, created_by = plan.archived}
  local fields = {''}
  for _, field in ipairs(redis.call('HKEYS', private)) do
    if not kept[field] then fields[#fields + 1] = field end
  end
  redis.call('HDEL', private, unpack(fields))
else
  redis.call('DEL', private)
end
redis.call('HDEL', KEYS[3], plan.match)
if plan.archived then redis.call('INCR', KEYS[4]) end
for i, member in ipairs(plan.members) do redis.call('ZREM', KEYS[i + 6], member) end
return 1
