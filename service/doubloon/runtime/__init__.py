"""Private: the processes that make up a running Doubloon, and their supervision."""
