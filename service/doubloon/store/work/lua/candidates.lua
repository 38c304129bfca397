--- @include lua/now.lua
--- @include work/lua/lease.lua

-- KEYS: an outbox, and the same by owner. ARGV: the most matches of each owner, the latest time
-- that counts as come, random hex digits, the lease in milliseconds, and how many matches are sure
-- of a place in the batch. Gives two lists. If no more are due than that, the first has them,
-- leased, each with the score that it had. Otherwise the second has each owner's first matches that
-- are due, as members of the second key. Where there are many owners, the digits choose among them.
local outbox, by_owner = KEYS[1], KEYS[2]
local most, start, sure = tonumber(ARGV[1]), ARGV[3], tonumber(ARGV[5])
local time = now()
local latest = math.min(time, tonumber(ARGV[2])) + LEASE_MARK
local MAX_ADDRESSES, MAX_PLAYERS = 8, 4
local found, strays = {}, {}

local function first(prefix, from)
  return redis.call('ZRANGEBYLEX', by_owner, from, '(' .. prefix .. '~', 'LIMIT', 0, 1)[1]
end

-- The distinct prefixes that are one part longer, from `start` on and round.
local function groups(prefix, limit)
  local longer, from = {}, prefix .. start
  while #longer < limit do
    local member = first(prefix, '[' .. from) or first(prefix, '[' .. prefix)
    local group = member and prefix .. string.match(member, '^[^-]*', #prefix + 1)
    if not group or group .. '-' == longer[1] then break end
    longer[#longer + 1], from = group .. '-', group .. '.'
  end
  return longer
end

local function take_due(owner)
  local left, member = most, first(owner, '[' .. owner)
  while member do
    local score = redis.call('ZSCORE', outbox, string.match(member, '[^-]*$'))
    -- Only a deadline lies ahead without a lease, and it has then been put off since it fell due.
    if not score or (tonumber(score) > latest and tonumber(score) % 1 == 0) then
      strays[#strays + 1] = member
    elseif tonumber(score) <= latest then
      found[#found + 1], left = member, left - 1
    end
    member = left > 0 and first(owner, '(' .. member)
  end
end

local limit = math.max(most, sure + 1)
local due = redis.call('ZRANGEBYSCORE', outbox, '-inf', latest, 'WITHSCORES', 'LIMIT', 0, limit)
if due[1] and #due <= 2 * sure then
  for i = 1, #due, 2 do redis.call('ZADD', outbox, lease_until(time + ARGV[4]), due[i]) end
  return {due, {}}
end

for _, address in ipairs(groups('', MAX_ADDRESSES)) do
  for _, owner in ipairs(groups(address, MAX_PLAYERS)) do take_due(owner) end
end
if strays[1] then redis.call('ZREM', by_owner, unpack(strays, 1, math.min(#strays, 1000))) end
if found[1] then return {{}, found} end

-- Work that is not shared out has no owner, and goes by when it fell due.
for i = 1, #due, 2 do
  found[#found + 1] = string.format('0-0-%013.0f-%s', tonumber(due[i + 1]), due[i])
end
return {{}, found}
