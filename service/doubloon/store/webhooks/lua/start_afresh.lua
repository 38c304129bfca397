-- Makes all of a queue's deliveries due, with their failed attempts forgotten.
-- KEYS and ARGV as in queue.lua.
--- @include lua/now.lua
--- @include webhooks/lua/queue.lua

even_if_full()
for _, member in ipairs(redis.call('ZRANGE', queue, 0, -1)) do
  local fresh = string.gsub(member, '^%d+', '0')
  redis.call('ZADD', queue, 'LT', time, fresh)
  if fresh ~= member then redis.call('ZREM', queue, member) end
end
reindex()
