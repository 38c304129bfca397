-- Compare-and-set for an account. Returns 'saved', 'changed' or 'key in use'.
-- KEYS: 1 the accounts by player id, 2 the names by key hash.
-- ARGV: 1 the player's id, 2 their name, 3 the account as the caller knows it, 4 the new account,
--   5-6 the key hashes of those two. What does not exist is ''.
local id, name, known, account, old_key, new_key = unpack(ARGV)
if (redis.call('HGET', KEYS[1], id) or '') ~= known then return 'changed' end
if old_key ~= new_key and redis.call('HEXISTS', KEYS[2], new_key) == 1 then return 'key in use' end
-- A full store runs a script only if its first write deletes. Keys must be revocable there.
if known ~= '' then redis.call('HDEL', KEYS[1], '') end
redis.call('HSET', KEYS[1], id, account)
-- Add before removing: while a cluster moves a slot, a script cannot use a key it has emptied.
if new_key ~= '' then redis.call('HSET', KEYS[2], new_key, name) end
if old_key ~= new_key then redis.call('HDEL', KEYS[2], old_key) end
return 'saved'
