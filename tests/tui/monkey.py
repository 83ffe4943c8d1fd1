"""A seeded monkey: keys, held keys, bursts, pastes, the mouse and resizes, on every screen."""

import time
from collections import Counter
from random import Random
from unittest import mock

from textual import events

from tests.tui.driving import at, card_room
from tests.tui.tour import start_of, take
from tui.internals import key_event
from tui.net.client import CannotJoin
from tui.screens.form import Form
from tui.screens.lobby import Lobby

ANY_KEY = (
    *"abcdefghijklmnoprstuvwxyz0123456789?/[]+-Hｈ１？阿",
    *[
        "up",
        "down",
        "left",
        "right",
        "enter",
        "space",
        "tab",
        "backspace",
        "pageup",
        "pagedown",
        "home",
        "end",
    ]
    * 2,
)
PASTES = (
    "12",
    "[/]",
    "[@click=app.quit]x",
    "../x",
    "阿明 🙂",
    "two\r\nlines",
    "\x1b[2J\x07",
    "x" * 300,
    "9" * 30_000,
    "",
)
SIZES = (
    (20, 5),
    (79, 24),
    (80, 23),
    (80, 24),
    (80, 24),
    (81, 25),
    (100, 30),
    (116, 24),
    (80, 60),
    (140, 45),
    (300, 80),
)

OUTING = 100


async def _no_way_in(*_asked):
    """Keys pressed at random must open no room to the network, and call on no address."""
    raise CannotJoin("A monkey has no friends.")


async def monkey(seed, presses, **settings):
    """Starts in the lobby. Returns how often each kind of screen was on top. A crash of the app is raised."""
    async with at(card_room(**settings)) as you:
        return await _romp(you, Random(seed), presses, next_outing=0)


async def monkey_on_tour(seed, route, steps, language):
    """Starts after so many steps of a route, since some pages lie too deep for a monkey to find."""
    app, way = start_of(route, language)
    async with at(app) as you:
        for step in way[:steps]:
            await take(you, step)
        return await _romp(you, Random(seed), OUTING // 2, next_outing=OUTING)


@mock.patch.multiple("tui.net.friends", host=_no_way_in, join=_no_way_in)
async def _romp(you, random, presses, next_outing):
    visited = Counter()
    you.app.action_quit = lambda: visited.update(["Quit"])  # A click may land on it.
    while visited.total() < presses:
        screen, roll = you.screen, random.random()
        width, height = you.app.size
        keys = []
        if not you.app.roomy and roll < 0.5:
            await you.pilot.resize_terminal(80, 24)
        elif visited.total() >= next_outing:
            # Left to itself it would stay for ever at the first table that it found.
            next_outing += OUTING
            await _somewhere_else(you, random)
        elif roll < 0.01:
            await you.pilot.resize_terminal(*random.choice(SIZES))
        elif roll < 0.025:
            you.app.post_message(events.Paste(random.choice(PASTES)))
        elif roll < 0.06:
            await you.pilot.click(offset=(random.randrange(width), random.randrange(height)))
        elif roll < 0.085:
            keys = ["escape"] * random.choice((1, 1, 4))
        elif roll < 0.11:
            keys = random.choices(ANY_KEY, k=8)
        elif roll < 0.13:
            _hold(you, random.choice((*ANY_KEY, *_offered(screen) * 5)))
        elif roll < 0.19:
            await _mouse(you, random)
        elif roll < 0.31 or not (offered := _offered(screen)):
            keys = [random.choice(ANY_KEY)]
        else:
            keys = [random.choice(offered)]
        for key in keys:
            you.strike(key)
            visited[type(screen).__name__] += 1
        await you.pilot.pause(0)
        assert you.app.is_running
        assert "\x1b" not in you.sees
    return visited


def _offered(screen):
    """The keys at the foot of the screen, but for those that leave it."""
    actions = screen.foot.actions if hasattr(screen, "foot") else ()
    keys = [action.key for action in actions for _ in range(3 if action.label else 1)]
    return [key for key in keys if key not in ("", "q", "escape")]


def _hold(you, key):
    """A press, and a keyboard's repeats as they would be timed."""
    began = time.monotonic() - 0.8
    for delay in (0, *(0.5 + repeat / 30 for repeat in range(9))):
        you.app.post_message(key_event(key, began + delay))


async def _mouse(you, random):
    """Hovers, turns the wheel or drags. The events go to the app, as a terminal's do."""
    wheel = [[kind] * 4 for kind in (events.MouseScrollUp, events.MouseScrollDown)]
    drag = [events.MouseDown, events.MouseMove, events.MouseMove, events.MouseUp]
    kinds = random.choice([[events.MouseMove] * 3, drag, drag, *wheel])
    for kind in kinds:
        x, y = map(random.randrange, you.app.size)
        you.app.post_message(kind(None, x, y, 0, 0, int(kinds is drag), False, False, False))
        await you.pilot.pause(0)


async def _somewhere_else(you, random):
    """Back to the lobby and in at any door; in a form, a few changes and then the table."""
    for _ in range(40):
        if not isinstance(you.screen, Lobby):
            await _tap(you, ["escape"])
    await _tap(you, ["home", *["down"] * random.choice((0, 1, 2, 2, 3, 3, 4, 4, 5, 6, 7, 8, 9, 10)), "enter"])
    if isinstance(you.screen, Form):
        await _tap(you, [*random.choices(("down", "down", "left", "right"), k=random.randrange(30)), "s"])


async def _tap(you, keys):
    for key in keys:
        you.strike(key)
        await you.pilot.pause(0)
