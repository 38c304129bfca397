-- Returns up to ARGV[3] entries after the caller's, or false if the log lacks the caller's entry, as
-- after a failover or a deletion. It has the KEYS and ARGV of head.lua.
--- @include tournaments/lua/head.lua

if not has_known_entry() then return false end
return redis.call('LRANGE', entries, known_seq + 1, known_seq + ARGV[3])
