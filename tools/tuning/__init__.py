"""Makes the AIs' tables by self-play. docs/ai.md says how to use it."""
