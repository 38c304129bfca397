-- A leased match's score is the end of its lease plus half a millisecond, until an append does the
-- work. The next worker to claim it can therefore tell that an attempt has failed, and an attempt
-- that succeeds needs no extra write.
local LEASE_MARK = 0.5
local function lease_until(time)
  return string.format('%.1f', time + LEASE_MARK)
end
