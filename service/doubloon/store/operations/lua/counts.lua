-- Adds a process's batch of counts to the totals or, without a batch, returns the totals.
-- KEYS: 1 the totals, 2 the number of this process's last batch.
-- ARGV: 1 whether this Redis syncs every write to disk, then the batch: 2 its number, 3 the seconds
-- to remember that, and each series and its count.

-- A snapshot or a replica may have older totals than were last read. Prometheus would take that fall
-- for a reset, and count all that is left a second time. So they start from zero.
local info = redis.pcall('INFO', 'server', 'replication')
if type(info) == 'string' then
  local run = '["run","' .. string.match(info, 'run_id:(%x+)') .. '"]'
  if redis.call('HEXISTS', KEYS[1], run) == 0 then
    local was_replica = not string.find(info, 'second_repl_offset:-1', 1, true)
    if was_replica or ARGV[1] == '0' then redis.call('DEL', KEYS[1]) end
    -- A full Redis refuses this, and must still give its totals.
    redis.pcall('HSET', KEYS[1], run, 0)
  end
end

if #ARGV == 1 then return redis.call('HGETALL', KEYS[1]) end
-- A batch that is sent again counts only once.
if tonumber(redis.call('GET', KEYS[2]) or 0) >= tonumber(ARGV[2]) then return end
redis.call('SET', KEYS[2], ARGV[2], 'EX', ARGV[3])
for i = 4, #ARGV, 2 do redis.call('HINCRBY', KEYS[1], ARGV[i], ARGV[i + 1]) end
