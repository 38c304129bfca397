"""RQ's jobs: AI moves, scoring, clocks, ratings and compaction."""
