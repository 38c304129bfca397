"""Following matches: `follows` holds those of one socket, and `kinds` says what each pushes."""
