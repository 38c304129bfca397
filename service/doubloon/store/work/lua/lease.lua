-- A claimed match has half a millisecond on its score, until an append does the work. So whoever
-- claims it next knows that an attempt has failed, at no cost to the attempts that succeed.
local CLAIMED = 0.5
local function lease_until(time)
  return string.format('%.1f', time + CLAIMED)
end

