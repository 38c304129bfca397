"""Players: their accounts, presence, queue tickets and ratings."""
