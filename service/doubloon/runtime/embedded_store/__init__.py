"""The Valkey or Redis server that `doubloon serve` runs when it is given no other."""
