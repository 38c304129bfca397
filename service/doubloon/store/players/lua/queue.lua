-- KEYS: a line, the times at which AIs fill tables, the pairings, until when players are present,
-- and the places that are asleep. A ticket's place in a line is 'PLAYER TIME TICKET', so each
-- player's places lie together, oldest first.
local line, fills, pairings, present, asleep = KEYS[1], KEYS[2], KEYS[3], KEYS[4], KEYS[5]
local leaving = {}

local function player_of(place)
  return string.match(place, '^%S+')
end

local function is_present(player, time)
  return tonumber(redis.call('ZSCORE', present, player) or 0) > tonumber(time)
end

local function put_to_sleep(player)
  for _, place in ipairs(redis.call('ZRANGEBYLEX', line, '[' .. player, '(' .. player .. '!')) do
    redis.call('ZADD', asleep, 0, place)
    leaving[#leaving + 1] = place
  end
end

-- From here on the tickets are that match's, whoever comes to make it.
local function pair(match, places)
  redis.call('HSET', pairings, match, table.concat(places, '\n'))
  for _, place in ipairs(places) do leaving[#leaving + 1] = place end
end

-- Once and last, as a script may not touch a key that it has emptied while the key's slot moves.
local function clear_line()
  if not leaving[1] then return end
  redis.call('ZREM', line, unpack(leaving))
  redis.call('ZREM', fills, unpack(leaving))
end

-- `fill_at` is '' for never. A line never holds a table's worth of players, so one ticket fills one
-- table at most.
local function join_line(place, fill_at, seats, match, time)
  redis.call('ZADD', line, 0, place)
  if fill_at ~= '' then redis.call('ZADD', fills, fill_at, place) end
  local places, oldest = {}, redis.call('ZRANGEBYLEX', line, '-', '+', 'LIMIT', 0, 1)[1]
  while oldest and #places < tonumber(seats) do
    local player = player_of(oldest)
    if is_present(player, time) then places[#places + 1] = oldest else put_to_sleep(player) end
    oldest = redis.call('ZRANGEBYLEX', line, '(' .. player .. '!', '+', 'LIMIT', 0, 1)[1]
  end
  if #places == tonumber(seats) then pair(match, places) end
  clear_line()
end

