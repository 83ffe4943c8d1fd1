"""The tarot table."""
