-- Included by the scripts of the matchmaking queue.
-- KEYS: 1 a line of waiting tickets, 2 the times at which AIs fill seats, 3 the pairings, 4 the
--   players who are present, 5 the suspended tickets.
-- A ticket's member of these sets is 'PLAYER TIME NAME', so a player's tickets sort together,
-- oldest first.
local line, fill_times, pairings, present, suspended = unpack(KEYS)
local leaving = {}

local function player_of(member)
  return string.match(member, '^%S+')
end

local function is_present(player, time)
  return tonumber(redis.call('ZSCORE', present, player) or 0) > tonumber(time)
end

local function suspend_tickets(player)
  for _, member in ipairs(redis.call('ZRANGEBYLEX', line, '[' .. player, '(' .. player .. '!')) do
    redis.call('ZADD', suspended, 0, member)
    leaving[#leaving + 1] = member
  end
end

-- From now on the tickets belong to this match, whichever process creates it.
local function pair(match, members)
  redis.call('HSET', pairings, match, table.concat(members, '\n'))
  for _, member in ipairs(members) do leaving[#leaving + 1] = member end
end

-- Call this once and last: while a cluster moves a slot, a script cannot use a key it has emptied.
local function remove_leaving()
  if not leaving[1] then return end
  redis.call('ZREM', line, unpack(leaving))
  redis.call('ZREM', fill_times, unpack(leaving))
end

-- Adds a ticket, and pairs each player's oldest ticket if there are enough players for a match. A
-- line never has that many left waiting, so one pairing is enough. `fill_at` is '' for never.
local function join_line(member, fill_at, seats, match, time)
  redis.call('ZADD', line, 0, member)
  if fill_at ~= '' then redis.call('ZADD', fill_times, fill_at, member) end
  local members, oldest = {}, redis.call('ZRANGEBYLEX', line, '-', '+', 'LIMIT', 0, 1)[1]
  while oldest and #members < tonumber(seats) do
    local player = player_of(oldest)
    if is_present(player, time) then
      members[#members + 1] = oldest
    else
      suspend_tickets(player)
    end
    oldest = redis.call('ZRANGEBYLEX', line, '(' .. player .. '!', '+', 'LIMIT', 0, 1)[1]
  end
  if #members == tonumber(seats) then pair(match, members) end
  remove_leaving()
end
