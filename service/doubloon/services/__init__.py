"""Use cases, such as creating a match or making a move. They know neither HTTP nor Redis."""
