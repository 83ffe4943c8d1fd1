"""The analyser's caches hold so many objects that collecting at Python's usual pace takes much time."""

from tests.tui.conftest import rare_collections as rare_collections
