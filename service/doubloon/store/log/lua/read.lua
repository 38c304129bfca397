--- @include log/lua/missed_entries.lua

return missed_entries()
