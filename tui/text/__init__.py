"""Words: the language in use, widths and wrapping."""
