"""Private: rate limits and concurrency limits for each client. No HTTP and no store."""
