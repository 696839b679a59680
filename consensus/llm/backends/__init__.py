"""The ways to reach a model: a provider's API, a model on this machine, or a vendor's CLI."""
