--- @include log/lua/missed_entries.lua
--- @include lua/now.lua
--- @include log/lua/live_size.lua

-- Compare and append. Further KEYS: sorted sets, and then those whose numbers the plan gives.
-- Further ARGV: the channel, the match's id, a plan as JSON or nothing, then the entries.
-- An error would not undo earlier writes, so all that can fail comes first.
local missed = missed_entries()
if missed then return missed end
local channel, match = ARGV[3], ARGV[4]
local plan = ARGV[5] ~= '' and cjson.decode(ARGV[5])
-- A user may lack the right to this. Whoever it wakes reads only once the script has ended.
redis.call('PUBLISH', channel, match)

-- Only a script that deletes first runs in a full store, where matches must still be able to end.
if plan and plan.even_if_full then redis.call('HDEL', private, '') end
if plan and plan.reservation then
  local key, value, seconds = unpack(plan.reservation)
  if not redis.call('SET', KEYS[key], value, 'NX', 'EX', seconds) then return 1 end
end
for i = 6, #ARGV do
  redis.call('XADD', log, string.format('%d-1', known_seq + i - 5), 'entry', ARGV[i])
end
if not plan then return false end

for field, value in pairs(plan.private) do redis.call('HSET', private, field, value) end
if plan.totals then resize(KEYS[plan.totals], plan.blocks) end
if plan.set_aside then
  redis.call('HDEL', private, 'secret', 'owner', 'blocks')
  redis.call('HDEL', KEYS[plan.set_aside], match)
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
