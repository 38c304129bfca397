--- @include lua/now.lua
--- @include work/lua/lease.lua

-- KEYS: an outbox. ARGV: the lease in milliseconds, the latest time that counts as come, then
-- matches. Leases those that are still due, and gives each with the score that it had.
local time = now()
local latest, leased = math.min(time, tonumber(ARGV[2])) + CLAIMED, {}
for i = 3, #ARGV do
  local score = redis.call('ZSCORE', KEYS[1], ARGV[i])
  if score and tonumber(score) <= latest then
    redis.call('ZADD', KEYS[1], lease_until(time + ARGV[1]), ARGV[i])
    leased[#leased + 1] = ARGV[i]
    leased[#leased + 1] = score
  end
end
return leased
