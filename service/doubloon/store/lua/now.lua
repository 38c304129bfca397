-- Leases go by the store's clock, so that the machines around it need not agree on the time.
local function now()
  local time = redis.call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000)
end

