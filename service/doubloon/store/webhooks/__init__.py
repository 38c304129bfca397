"""Players' webhooks, and the deliveries that appends queue for them."""
