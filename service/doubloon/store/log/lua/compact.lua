--- @include log/lua/missed_entries.lua

-- Replaces a log's entries with chunks, unless there is news. Further KEYS: the outbox. Further
-- ARGV: the match's id, then each chunk's id and bytes.
-- It trims first, or a small chunk would share a node with the entries, and keep their memory.
if missed_entries() then return 0 end
if not is_packed then
  redis.call('XTRIM', log, 'MAXLEN', '0')
  for i = 4, #ARGV, 2 do
    redis.call('XADD', log, ARGV[i], 'packed', ARGV[i + 1], 'hash', known_hash)
  end
end
redis.call('ZREM', KEYS[3], ARGV[3])
return 1
