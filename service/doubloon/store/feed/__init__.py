"""The feed: when listed matches were created, started and ended, in an order that never changes.

Each bucket has its own part, so that an append adds its items in the same script. An item's
position is the store's time in microseconds, and rises strictly within its bucket. A cursor is the
last position that its reader has seen in each bucket.
"""
