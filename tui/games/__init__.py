"""The games, as a person sees them."""
