"""Work for the workers: the outbox, RQ's queues, notifications and failed work."""
