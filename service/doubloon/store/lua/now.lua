-- Returns the store's time in milliseconds. Leases use it, so that machines need not agree on time.
local function now()
  local time = redis.call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000)
end
