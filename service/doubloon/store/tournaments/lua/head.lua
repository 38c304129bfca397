-- Included by the scripts that compare a tournament's last entry with the caller's.
-- KEYS: 1 its entries. ARGV: 1 the seq of the last entry that the caller knows (-1 for none), 2 that
--   entry's hash.
local entries, known_seq = KEYS[1], tonumber(ARGV[1])

-- An entry ends with "hash":"<64 digits>"}.
local function has_known_entry()
  if known_seq < 0 then return true end
  local line = redis.call('LINDEX', entries, known_seq)
  return line and string.sub(line, -66, -3) == ARGV[2]
end

local function is_up_to_date()
  return redis.call('LLEN', entries) == known_seq + 1 and has_known_entry()
end
