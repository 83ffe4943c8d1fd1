"""A table in play, and all that a front end needs to sit at one. There is no Textual here."""
