-- Compare and append. Further KEYS: sorted sets and, if the match ends, the matches set aside.
-- Further ARGV: the channel, the match's id, a plan as JSON or nothing, then the entries.
-- An error would not undo earlier writes, so all that can fail comes first.
local missed = news()
if missed then return missed end
local channel, match = ARGV[3], ARGV[4]
local plan = ARGV[5] ~= '' and cjson.decode(ARGV[5])
-- A user may lack the right to this. Whoever it wakes reads only once the script has ended.
redis.call('PUBLISH', channel, match)

for i = 6, #ARGV do
  redis.call('XADD', log, string.format('%d-1', known_seq + i - 5), 'entry', ARGV[i])
end
if not plan then return false end

for field, value in pairs(plan.private) do redis.call('HSET', private, field, value) end
if plan.over then
  redis.call('HDEL', private, 'secret')
  redis.call('HDEL', KEYS[#KEYS], match)
end
for i, change in ipairs(plan.sets) do
  local key, action, member = KEYS[i + 2], change[1], change[2]
  if action == 'remove' then
    redis.call('ZREM', key, member)
  else
    redis.call('ZADD', key, action == 'add_now' and now() or change[3], member)
  end
end
for _, player in ipairs(plan.players) do redis.call('PUBLISH', channel, player) end
return false
