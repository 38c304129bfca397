-- KEYS: a match's log and its private hash. ARGV: the seq and hash of the last entry that the
-- caller knows, with the seq -1 for none.
local log, private = KEYS[1], KEYS[2]
local known_seq, known_hash = tonumber(ARGV[1]), ARGV[2]

-- An entry ends with "hash":"<64 digits>"}. It is never parsed here, as cjson would change it.
local function hash_of(row)
  return string.sub(row[2][2], -66, -3)
end

-- False if the caller is up to date. Else the entries it lacks, and the private hash.
local function news()
  local rows = redis.call('XRANGE', log, math.max(known_seq, 0) .. '-1', '+')
  local first = 1
  if known_seq < 0 then
    if #rows == 0 then return false end
  elseif #rows > 0 and hash_of(rows[1]) == known_hash then
    if #rows == 1 then return false end
    first = 2
  else
    -- The caller knows a history that the store does not have, as after a failover.
    rows = redis.call('XRANGE', log, '-', '+')
  end
  local lines = {}
  for i = first, #rows do lines[#lines + 1] = rows[i][2][2] end
  return {lines, redis.call('HGETALL', private)}
end

