-- Leases those of the given matches that are still due. Returns each with the score that it had.
-- KEYS: 1 an outbox.
-- ARGV: 1 the lease in milliseconds, 2 the latest time that counts as due, then the matches' ids.
--- @include lua/now.lua
--- @include work/lua/lease.lua

local time = now()
local latest, leased = math.min(time, tonumber(ARGV[2])) + LEASE_MARK, {}
for i = 3, #ARGV do
  local score = redis.call('ZSCORE', KEYS[1], ARGV[i])
  if score and tonumber(score) <= latest then
    redis.call('ZADD', KEYS[1], lease_until(time + ARGV[1]), ARGV[i])
    leased[#leased + 1] = ARGV[i]
    leased[#leased + 1] = score
  end
end
return leased
