"""The matches' logs: the event store, its cache, compaction, the archive and notifications."""
