-- Sets the size of the match in `private`, and changes its owner's totals by the difference.
-- An owner is 'ADDRESS-PLAYER'. A part that is unknown is '0', which the pattern skips.
local function set_live_size(totals, blocks)
  local owner, before = unpack(redis.call('HMGET', private, 'owner', 'blocks'))
  if not owner then return end
  redis.call('HSET', private, 'blocks', blocks)
  local emptied = {}
  for part in string.gmatch(owner, '%w%w+') do
    if redis.call('HINCRBY', totals, part, blocks - (before or 0)) <= 0 then
      emptied[#emptied + 1] = part
    end
  end
  if emptied[1] then redis.call('HDEL', totals, unpack(emptied)) end
end
