-- Adds a process's batch of counts to the totals. A batch that is sent again counts only once.
-- KEYS: 1 the totals, 2 the number of this process's last batch.
-- ARGV: 1 the batch's number, 2 the seconds to remember it, then each series and its count.
if tonumber(redis.call('GET', KEYS[2]) or 0) >= tonumber(ARGV[1]) then return end
redis.call('SET', KEYS[2], ARGV[1], 'EX', ARGV[2])
for i = 3, #ARGV, 2 do redis.call('HINCRBY', KEYS[1], ARGV[i], ARGV[i + 1]) end
