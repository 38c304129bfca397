"""RQ's jobs: AI moves, scoring, clocks, ratings, tournaments and compaction.

An append that gives an AI its turn records that work in the store's outbox, and enqueues a job.
From there, the AI's move takes these steps:

1. `run.run_job` is the function that RQ calls. In the quick pool, `linger` then listens for
   more work for a few seconds.
2. `handlers.process_batch` leases matches from the outbox, and picks the handler for their work.
3. `attempts.attempt_all` calls the handler. A match that keeps failing is set aside.
4. `ai_moves.append_ai_moves` asks the AI in `ai/` for its moves, through `fallback`, and appends
   them to the log. The matches of a batch share the round trips.
"""
