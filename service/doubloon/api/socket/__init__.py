"""The WebSocket: its handshake and frames, and the session that answers and pushes messages."""
