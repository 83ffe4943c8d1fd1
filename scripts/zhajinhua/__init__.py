"""The trainer of the master's general table. It needs Numba: pip install -e ".[train]"."""
