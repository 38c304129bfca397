"""Private: who a client is, and how much they may do. It knows neither HTTP nor the store."""
