"""Real pictures in a terminal that can show them, laid over the cells that Textual paints."""
