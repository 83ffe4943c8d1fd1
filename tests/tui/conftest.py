"""What keeps the tests of screens quick, and the same on a busy machine."""

import asyncio
import gc
import os
from types import SimpleNamespace

import pytest

from tui.paint import animation


@pytest.fixture(autouse=True)
def no_wait_for_the_disk(monkeypatch):
    """That a move is synced, and in what order, is shown in `tests/saves`."""
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)


@pytest.fixture(autouse=True)
def rare_collections():
    """Painting makes so many small objects that Python's usual pace of collecting takes much of the time."""
    usual = gc.get_threshold()
    gc.set_threshold(200_000, 10, 10)
    yield
    gc.set_threshold(*usual)


@pytest.fixture
def time_passes(monkeypatch):
    """Animations stand still, but for `await time_passes(you, seconds)`."""
    now = 0.0

    async def advance(you, seconds):
        nonlocal now
        await you.pilot.pause(0)
        now += seconds
        await asyncio.sleep(1.1 / animation.FRAMES_A_SECOND)
        await you.pilot.pause(0)

    monkeypatch.setattr(animation, "time", SimpleNamespace(monotonic=lambda: now))
    return advance


@pytest.fixture(autouse=True)
def short_surveys(monkeypatch):
    """The ramp's page would play a hundred million rounds before it came to rest."""
    monkeypatch.setattr("tui.games.blackjack.surveyor.Surveyor.ENOUGH", 100_000)
