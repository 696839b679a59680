"""The public functions. Everything that they share is in `run` and `signoff`."""
