"""Private, and pure: a tournament is a hash-chained log, and its standings are a fold over it.

`rules` decides each entry, `tournament` applies it, and `audit` decides it again. The format is in
docs/tournament-format.md.
"""
