-- KEYS: a match's log and its private hash. ARGV: the seq and hash of the last entry that the
-- caller knows, with the seq -1 for none.
local log, private = KEYS[1], KEYS[2]
local known_seq, known_hash = tonumber(ARGV[1]), ARGV[2]
local is_packed

-- An entry ends with "hash":"<64 digits>"}. It is never parsed here, as cjson would change it.
local function is_known(row)
  return row[1] == ARGV[1] .. '-1' and string.sub(row[2][2], -66, -3) == known_hash
end

-- False if the caller is up to date. Else the entries it lacks, the private hash, and 1 if in
-- place of entries there are all the chunks of a packed log.
local function missed_entries()
  local head = redis.call('XREVRANGE', log, '+', '-', 'COUNT', '1')[1]
  is_packed = head and head[2][1] == 'packed'
  if not head then
    if known_seq < 0 then return false end
  elseif is_packed then
    if head[2][4] == known_hash then return false end
  elseif is_known(head) then
    return false
  end
  local rows, first = {}, 2
  if known_seq >= 0 and not is_packed then rows = redis.call('XRANGE', log, ARGV[1] .. '-1', '+') end
  if not (rows[1] and is_known(rows[1])) then
    -- Also if the caller knows a history that the store does not have, as after a failover.
    rows, first = redis.call('XRANGE', log, '-', '+'), 1
  end
  local lines = {}
  for i = first, #rows do lines[#lines + 1] = rows[i][2][2] end
  return {lines, redis.call('HGETALL', private), is_packed and 1 or 0}
end

