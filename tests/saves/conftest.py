import pytest

from saves import chapter


@pytest.fixture
def short_chapters(monkeypatch):
    """Of about two rounds each, and with no wait for the disk."""
    monkeypatch.setattr(chapter, "FULL_EVENTS", 15)
    monkeypatch.setattr("os.fsync", lambda _descriptor: None)
