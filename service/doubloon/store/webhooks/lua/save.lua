-- Saves a webhook. Returns 1, or 0 if its player is deleted or the stored one is not older.
-- KEYS: 1 the accounts, 2 the webhooks, both by player id.
-- ARGV: 1 the player's id, 2 the webhook, 3 when it was made, 4 its URL, or '' if it is removed.
local account, stored = redis.call('HGET', KEYS[1], ARGV[1]), redis.call('HGET', KEYS[2], ARGV[1])
if not account or type(cjson.decode(account).key_hash) ~= 'string' then return 0 end
if stored and cjson.decode(stored).created_at >= tonumber(ARGV[3]) then return 0 end
-- A full store runs a script only if its first write deletes. A webhook must be removable there.
if ARGV[4] == '' then redis.call('HDEL', KEYS[2], '') end
redis.call('HSET', KEYS[2], ARGV[1], ARGV[2])
return 1
