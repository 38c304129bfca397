--- @include log/lua/missed_entries.lua
--- @include log/lua/live_size.lua

-- Takes a match out of the store, unless there is news. Further KEYS: the matches set aside, the
-- count of those archived, the analysis, the owners' totals, then sorted sets. Further ARGV: a plan
-- as JSON. Its first write deletes, as only then does a store that is out of memory let it run.
if known_seq >= 0 and missed_entries() then return 0 end
local plan = cjson.decode(ARGV[3])
for _, topic in ipairs(plan.topics) do redis.call('PUBLISH', plan.channel, topic) end
redis.call('DEL', log, KEYS[5])
if redis.call('TYPE', private).ok == 'hash' then resize(KEYS[6], 0) end
redis.call('DEL', private)
redis.call('HDEL', KEYS[3], plan.match)
if plan.archived then redis.call('INCR', KEYS[4]) end
for i, member in ipairs(plan.members) do redis.call('ZREM', KEYS[i + 6], member) end
return 1
