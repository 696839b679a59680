"""Models that run on this machine: fetched once, then served by a child process on loopback."""
