"""Times what users call. It runs in release 1.0's environment too, so it uses only public names."""
