-- Replaces a log's entries with compressed chunks. Returns 1, or 0 if the log has moved on.
-- KEYS: 1-2 as in missed_entries.lua, 3 the outbox of logs to compact.
-- ARGV: 1-2 as in missed_entries.lua, 3 the match's id, then each chunk's id and bytes.
--- @include log/lua/missed_entries.lua

if missed_entries() then return 0 end
if not is_compacted then
  -- Trim first. A chunk that shared a stream node with entries would keep them in memory.
  redis.call('XTRIM', log, 'MAXLEN', '0')
  for i = 4, #ARGV, 2 do
    redis.call('XADD', log, ARGV[i], 'packed', ARGV[i + 1], 'hash', known_hash)
  end
end
redis.call('ZREM', KEYS[3], ARGV[3])
return 1
