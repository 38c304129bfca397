-- Compare-and-append for a tournament. Returns 1, or 0 if its log has moved on or the plan's
-- idempotency key is taken.
-- KEYS: 1 as in head.lua, 2 its unconfirmed matches, 3 the due tournaments, 4 the owners, 5 those
--   that have ended, then one sorted set for each of the plan's `sets`, then any idempotency key.
-- ARGV: 1-2 as in head.lua, 3 the plan as JSON (see logs.py), then the entries.
--- @include tournaments/lua/head.lua

if not is_up_to_date() then return 0 end
local plan = cjson.decode(ARGV[3])
if plan.reservation then
  local value, seconds = unpack(plan.reservation)
  if not redis.call('SET', KEYS[#KEYS], value, 'NX', 'EX', seconds) then return 0 end
end
for i = 4, #ARGV do redis.call('RPUSH', entries, ARGV[i]) end
if plan.owner then redis.call('HSET', KEYS[4], plan.id, plan.owner) end
if plan.ended then redis.call('ZADD', KEYS[5], plan.ended, plan.id) end
for _, member in ipairs(plan.unconfirmed) do redis.call('SADD', KEYS[2], member) end
if plan.due then redis.call('ZADD', KEYS[3], 'LT', plan.due, plan.id) end
for i, action in ipairs(plan.sets) do
  if action == 'add' then
    redis.call('ZADD', KEYS[i + 5], 0, plan.member)
  else
    redis.call('ZREM', KEYS[i + 5], plan.member)
  end
end
if plan.channel then redis.pcall('PUBLISH', plan.channel, plan.id) end
return 1
