"""Private: the workers, which play the AI seats, score, keep the clocks and rate matches."""
