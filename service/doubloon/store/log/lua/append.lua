-- Compare-and-append: adds entries to a log, and updates the outbox and the indexes with them.
-- KEYS: 1-2 as in missed_entries.lua, then one sorted set for each of the plan's `sets`, then the
--   keys that the plan refers to by number.
-- ARGV: 1-2 as in missed_entries.lua, 3 the notification channel, 4 the notification, 5 the plan as
--   JSON or '' (see script_plans.py), then the entries.
-- Returns false on success, the missed entries if the log has moved on, or 1 if the plan's
-- reservation or rematch is taken. An error does not undo earlier writes, so all that can fail
-- comes first.
--- @include log/lua/missed_entries.lua
--- @include lua/now.lua
--- @include log/lua/live_size.lua
--- @include feed/lua/add.lua
--- @include webhooks/lua/add_delivery.lua

local missed = missed_entries()
if missed then return missed end
local plan = ARGV[5] ~= '' and cjson.decode(ARGV[5])

-- At maxmemory, Redis rejects a script whose first write needs memory. This no-op HDEL comes first,
-- so that a match can still end.
if plan and plan.even_if_full then redis.call('HDEL', private, '') end
if plan and plan.reservation then
  local key, value, seconds = unpack(plan.reservation)
  if not redis.call('SET', KEYS[key], value, 'NX', 'EX', seconds) then return 1 end
end
if plan and plan.rematch then
  if redis.call('HSETNX', KEYS[plan.rematch.of], 'rematch', plan.rematch.id) == 0 then return 1 end
end
for i = 6, #ARGV do
  redis.call('XADD', log, string.format('%d-1', known_seq + i - 5), 'entry', ARGV[i])
end
-- This follows the write, as it may carry the entries. An ACL that denies it must not end the script.
redis.pcall('PUBLISH', ARGV[3], ARGV[4])
if not plan then return false end

for field, value in pairs(plan.private) do redis.call('HSET', private, field, value) end
if plan.owner_sizes then set_live_size(KEYS[plan.owner_sizes], plan.blocks) end
if plan.ended then
  -- The log now reveals the secret, and the match is no longer set aside.
  redis.call('HDEL', private, 'secret', 'owner', 'blocks')
  redis.call('HDEL', KEYS[plan.ended.set_aside], plan.ended.match)
end
for i, change in ipairs(plan.sets) do
  local key, action, member = KEYS[i + 2], change[1], change[2]
  if action == 'remove' then
    redis.call('ZREM', key, member)
  else
    redis.call('ZADD', key, action == 'add_now' and now() or change[3], member)
  end
end
if plan.feed then
  local order, items = unpack(plan.feed.keys)
  for _, item in ipairs(plan.feed.items) do add_to_feed(KEYS[order], KEYS[items], unpack(item)) end
end
if plan.webhooks then
  local wanted, due = KEYS[plan.webhooks.wanted], KEYS[plan.webhooks.due]
  local channel, notification = plan.webhooks.channel, plan.webhooks.notification
  for _, event in ipairs(plan.webhooks.events) do
    local queue, player, event_type, body = unpack(event)
    add_delivery(wanted, due, KEYS[queue], player, event_type, body, channel, notification)
  end
end
for _, notification in ipairs(plan.notifications) do redis.pcall('PUBLISH', ARGV[3], notification) end
return false
