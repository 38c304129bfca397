-- Returns the first few due matches of each owner in an outbox, as members of its index by owner.
-- KEYS: 1 an outbox, 2 its index by owner, whose members are 'ADDRESS-PLAYER-TIME-MATCH'.
-- ARGV: 1 how many matches to return for each owner, 2 the latest time that counts as due,
--   3 random hex digits, which choose the owners when there are too many to look at them all.
--- @include lua/now.lua
--- @include work/lua/lease.lua

local outbox, by_owner = KEYS[1], KEYS[2]
if redis.call('EXISTS', outbox, by_owner) == 0 then return {} end
local per_owner, random_start = tonumber(ARGV[1]), ARGV[3]
local latest = math.min(now(), tonumber(ARGV[2])) + LEASE_MARK
local MAX_ADDRESSES, MAX_PLAYERS = 8, 4
local found, stale = {}, {}

-- Returns the first member that has this prefix, at or after the range bound `from`.
local function first(prefix, from)
  return redis.call('ZRANGEBYLEX', by_owner, from, '(' .. prefix .. '~', 'LIMIT', 0, 1)[1]
end

-- Returns up to `limit` distinct prefixes that are one part longer than `prefix`: the addresses for
-- '', and the owners for an address. It begins at `random_start`, and wraps around.
local function groups(prefix, limit)
  local longer, from = {}, prefix .. random_start
  while #longer < limit do
    local member = first(prefix, '[' .. from) or first(prefix, '[' .. prefix)
    local group = member and prefix .. string.match(member, '^[^-]*', #prefix + 1)
    if not group or group .. '-' == longer[1] then break end
    longer[#longer + 1], from = group .. '-', group .. '.'
  end
  return longer
end

local function collect_due(owner)
  local left, member = per_owner, first(owner, '[' .. owner)
  while member do
    local score = redis.call('ZSCORE', outbox, string.match(member, '[^-]*$'))
    -- A future score without the lease mark is a deadline that was extended after it was indexed.
    if not score or (tonumber(score) > latest and tonumber(score) % 1 == 0) then
      stale[#stale + 1] = member
    elseif tonumber(score) <= latest then
      found[#found + 1], left = member, left - 1
    end
    member = left > 0 and first(owner, '(' .. member)
  end
end

for _, address in ipairs(groups('', MAX_ADDRESSES)) do
  for _, owner in ipairs(groups(address, MAX_PLAYERS)) do collect_due(owner) end
end
if stale[1] then redis.call('ZREM', by_owner, unpack(stale, 1, math.min(#stale, 1000))) end
if found[1] then return found end

-- Work that is not indexed by owner is returned under the unknown owner, oldest first.
local due = redis.call('ZRANGEBYSCORE', outbox, '-inf', latest, 'WITHSCORES', 'LIMIT', 0, per_owner)
for i = 1, #due, 2 do
  found[#found + 1] = string.format('0-0-%013.0f-%s', tonumber(due[i + 1]), due[i])
end
return found
