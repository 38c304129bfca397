"""Running the store: checks, capacity, metrics, migrations, backups and removal."""
