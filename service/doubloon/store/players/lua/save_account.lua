-- KEYS: the accounts by player id, and the names by key hash. ARGV: a player's id and name, their
-- account as the caller knows it and as it is to be, and the key hashes of those two ('' for none).
local id, name, known, account, old_key, new_key = unpack(ARGV)
if (redis.call('HGET', KEYS[1], id) or '') ~= known then return 'changed' end
if old_key ~= new_key and redis.call('HEXISTS', KEYS[2], new_key) == 1 then return 'key in use' end
-- Only a script that deletes first runs in a full store, where a key must still be revoked.
if known ~= '' then redis.call('HDEL', KEYS[1], '') end
redis.call('HSET', KEYS[1], id, account)
-- In this order, as a script may not touch a key that it has emptied while the key's slot moves.
if new_key ~= '' then redis.call('HSET', KEYS[2], new_key, name) end
if old_key ~= new_key then redis.call('HDEL', KEYS[2], old_key) end
return 'saved'
