-- KEYS: an analysis and its outbox. ARGV: the match, and the most matches that may wait there.
local report, failed, share = unpack(redis.call('HMGET', KEYS[1], 'report', 'failed', 'share'))
local new = not (report or failed or redis.call('ZSCORE', KEYS[2], ARGV[1]))
if new then
  if redis.call('ZCARD', KEYS[2]) >= tonumber(ARGV[2]) then return false end
  redis.call('ZADD', KEYS[2], now(), ARGV[1])
end
return {report or '', failed or '', share or '', new and 1 or 0}
