-- Returns {the last dropped position, the last position, {position, item, ...}} of a bucket's feed.
-- KEYS: 1 its order, 2 its items. ARGV: 1 the position to read after, 2 how many items at most.
local state = redis.call('HMGET', KEYS[2], 'dropped', 'last', 'read')
local dropped, last = tonumber(state[1]) or 0, tonumber(state[2]) or 0
-- add.lua needs to know this. A full store refuses it, but takes no import either.
if not state[3] then redis.pcall('HSET', KEYS[2], 'read', '1') end
local after, found = math.max(tonumber(ARGV[1]), dropped), {}
if after < last and ARGV[2] ~= '0' then
  local from = string.format('(%.0f', after)
  local rows = redis.call('ZRANGEBYSCORE', KEYS[1], from, '+inf', 'WITHSCORES', 'LIMIT', 0, ARGV[2])
  for i = 1, #rows, 2 do
    found[i], found[i + 1] = tonumber(rows[i + 1]), redis.call('HGET', KEYS[2], rows[i])
  end
end
return {dropped, last, found}
