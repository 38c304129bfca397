-- Leases those of the given matches that are still due. Returns each with the score that it had.
-- Given no match, it leases all that are due, or returns false if they are too many.
-- KEYS: 1 an outbox.
-- ARGV: 1 the lease in milliseconds, 2 the latest time that counts as due, 3 the most matches to
--   lease, then the matches' ids.
--- @include lua/now.lua
--- @include work/lua/lease.lua

local time, limit, matches = now(), tonumber(ARGV[3]), {unpack(ARGV, 4)}
local latest, leased = math.min(time, tonumber(ARGV[2])) + LEASE_MARK, {}
if not matches[1] then
  matches = redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', latest, 'LIMIT', 0, limit + 1)
end
if #matches > limit then return false end
for _, match in ipairs(matches) do
  local score = redis.call('ZSCORE', KEYS[1], match)
  if score and tonumber(score) <= latest then
    redis.call('ZADD', KEYS[1], lease_until(time + ARGV[1]), match)
    leased[#leased + 1] = match
    leased[#leased + 1] = score
  end
end
return leased
