"""A canvas of cells, and what is painted on it. There are no widgets here."""
