"""The public functions, one module each. `consensus/__init__.py` exports them."""
