"""Speed and memory of a real server, against their targets: docs/performance.md."""
