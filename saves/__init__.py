"""Saved games and settings: the only code that writes to disk."""
