-- Returns what the caller has missed of a log. It has the KEYS and ARGV of missed_entries.lua.
--- @include log/lua/missed_entries.lua

return missed_entries()
