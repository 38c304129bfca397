-- Records a webhook's last failure, unless the webhook has been replaced or removed meanwhile.
-- KEYS: 1 the webhooks, 2 their last failures, both by player id.
-- ARGV: 1 the player's id, 2 when the webhook that failed was made, 3 the failure.
local stored = redis.call('HGET', KEYS[1], ARGV[1])
if stored and cjson.decode(stored).created_at == tonumber(ARGV[2]) then
  -- A full store runs a script only if its first write deletes.
  redis.call('HDEL', KEYS[2], '')
  redis.call('HSET', KEYS[2], ARGV[1], ARGV[3])
end
