-- Included by append.lua. Adds an item to a bucket's feed, whose keys are `order` and `items`.
-- `saved` is false for a new item. For one from a backup it is its old position, or '' if it had
-- been dropped.
local function add_to_feed(order, items, id, item, saved)
  local last, was_read = unpack(redis.call('HMGET', items, 'last', 'read'))
  last = tonumber(last) or 0
  local position = saved
  -- Old positions keep old cursors valid. But a reader of this store may have passed them already.
  if not saved or was_read then
    local time = redis.call('TIME')
    position = string.format('%.0f', math.max(time[1] * 1000000 + time[2], last + 1))
  end
  if position == '' then return end
  redis.call('ZADD', order, position, id)
  redis.call('HSET', items, id, item)
  if tonumber(position) > last then redis.call('HSET', items, 'last', position) end
end
