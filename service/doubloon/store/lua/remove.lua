-- Takes a match out of the store, unless there is news. Further KEYS: the matches set aside, the
-- count of those archived, the analysis, then sorted sets. Further ARGV: a plan as JSON.
-- Its first write deletes, as only then does a store that is out of memory let it run.
if known_seq >= 0 and news() then return 0 end
local plan = cjson.decode(ARGV[3])
for _, topic in ipairs(plan.topics) do redis.call('PUBLISH', plan.channel, topic) end
redis.call('DEL', log, private, KEYS[5])
redis.call('HDEL', KEYS[3], plan.match)
if plan.archived then redis.call('INCR', KEYS[4]) end
for i, member in ipairs(plan.members) do redis.call('ZREM', KEYS[i + 5], member) end
return 1
