"""What screens are made of: a canvas of cells, and the things that are painted on it."""
