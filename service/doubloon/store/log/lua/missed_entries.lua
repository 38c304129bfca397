-- Included by the scripts that compare a log's head with the caller's.
-- KEYS: 1 the match's log, 2 its private hash.
-- ARGV: 1 the seq of the last entry that the caller knows (-1 for none), 2 that entry's hash.
local log, private = KEYS[1], KEYS[2]
local known_seq, known_hash = tonumber(ARGV[1]), ARGV[2]
local is_compacted

-- An entry ends with "hash":"<64 digits>"}. It is never parsed, because cjson would alter it.
local function is_known(row)
  return row[1] == ARGV[1] .. '-1' and string.sub(row[2][2], -66, -3) == known_hash
end

-- Returns false if the caller is up to date. Otherwise it returns {entries, private hash, 0} with
-- the entries that the caller lacks or, for a compacted log, {all chunks, private hash, 1}.
local function missed_entries()
  local head = redis.call('XREVRANGE', log, '+', '-', 'COUNT', '1')[1]
  is_compacted = head and head[2][1] == 'packed'
  if not head then
    if known_seq < 0 then return false end
  elseif is_compacted then
    if head[2][4] == known_hash then return false end
  elseif is_known(head) then
    return false
  end
  local rows, first = {}, 2
  if known_seq >= 0 and not is_compacted then
    rows = redis.call('XRANGE', log, ARGV[1] .. '-1', '+')
  end
  if not (rows[1] and is_known(rows[1])) then
    -- The store lacks the caller's last entry, as after a failover, so return the whole log.
    rows, first = redis.call('XRANGE', log, '-', '+'), 1
  end
  local lines = {}
  for i = first, #rows do lines[#lines + 1] = rows[i][2][2] end
  return {lines, redis.call('HGETALL', private), is_compacted and 1 or 0}
end
