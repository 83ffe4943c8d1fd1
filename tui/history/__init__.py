"""What the events of a save are good for afterwards: replay, trying again, and statistics."""
