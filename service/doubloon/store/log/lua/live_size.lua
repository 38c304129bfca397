-- Sets the size of the match in `private`, and moves its owners' totals by as much.
local function resize(totals, blocks)
  local owner, before = unpack(redis.call('HMGET', private, 'owner', 'blocks'))
  if not owner then return end
  redis.call('HSET', private, 'blocks', blocks)
  local settled = {}
  for payer in string.gmatch(owner, '%w%w+') do
    if redis.call('HINCRBY', totals, payer, blocks - (before or 0)) <= 0 then
      settled[#settled + 1] = payer
    end
  end
  if settled[1] then redis.call('HDEL', totals, unpack(settled)) end
end

