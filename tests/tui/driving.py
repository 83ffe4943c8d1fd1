"""Ways for a test to use Paizhuo as a person does: at the keyboard, and on the command line."""

import asyncio
import contextlib
import io
import json
import shlex
import sys
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple
from unittest import mock

from rich.cells import cell_len
from textual.events import Key
from textual.keys import _character_to_key

from saves import settings
from tui.app import CardRoom
from tui.cli import arguments
from tui.cli.main import main
from tui.cli.tables import friends_page, new_table
from tui.games.catalogue import GAMES
from tui.live.keys import HeldKeys
from tui.live.profile import Profile
from tui.text.language import LANGUAGES as NAMES
from tui.text.language import set_language
from tui.widgets.menu import Menu

SMALL, LARGE = (80, 24), (140, 45)
LANGUAGES = tuple(NAMES)


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


def paizhuo(command, *typed):
    """Runs a command line in this process, with these lines as its input."""
    out, err = io.StringIO(), io.StringIO()
    stdin = io.TextIOWrapper(io.BytesIO("".join(f"{line}\n" for line in typed).encode()))
    with (
        contextlib.redirect_stdout(out),
        contextlib.redirect_stderr(err),
        mock.patch.object(sys, "stdin", stdin),
        ThreadPoolExecutor(1) as thread,
    ):
        # Plain mode runs an event loop, which it cannot do on the thread of an async test.
        words = shlex.split(command) if isinstance(command, str) else command
        status = thread.submit(main, words).result()
    return Ran(status, out.getvalue(), err.getvalue())


def card_room(play=None, language="en", **chosen):
    """The app, in the lobby or at the table that `paizhuo play {play}` sets, with animation off."""
    for key, value in {"animation": "none", "language": language, **chosen}.items():
        settings.store(key, value)
    set_language(language)
    profile = Profile(GAMES)
    first = play and new_table(arguments.read(["play", *shlex.split(play)]), profile)
    return CardRoom(profile, first, friends_page)


class Person:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def screen(self):
        return self.app.screen

    async def settle(self):
        """Waits until nothing moves: no animation, no bot and no coach at work."""
        async with asyncio.timeout(60):
            calm = 0
            while calm < 2:
                with self.app._context():  # Of two apps, Textual would take the later for this one.
                    await self.pilot.pause(0)
                if self.app._exception:
                    raise self.app._exception  # A crashed app never comes to rest.
                if self._busy():
                    calm = 0
                    await asyncio.sleep(0.003)
                else:
                    calm += 1

    def _busy(self):
        screen = self.screen
        sitting, animator = getattr(screen, "sitting", None), getattr(screen, "animator", None)
        nodes = [screen, *screen.walk_children()]
        return (
            any(not worker.is_finished for worker in self.app.workers)
            or (sitting and (sitting.waiting or sitting.sending))
            or (animator and animator.busy)
            or not screen.is_mounted
            or screen.size != self.app.size
            or screen._layout_required
            or screen._callbacks
            or any(node.message_queue_size or node._next_callbacks for node in (self.app, *nodes))
            or self.app._batch_count
        )

    async def press(self, keys):
        """Key names with spaces between: `"1 0 enter h"`. `@saves` goes to a menu's item by its name."""
        for key in keys.split():
            if key.startswith("@") and key != "@":
                await self.go_to(key[1:])
            else:
                self.strike(key)
                await self.settle()

    async def go_to(self, name):
        menu = self.screen.query_one(Menu)
        for _item in menu.items:
            if menu.current.name == name:
                return
            await self.press("down")
        raise LookupError(f"no {name} among {[item.name for item in menu.items]}")

    async def type(self, text):
        for char in text:
            self.strike({" ": "space", "\n": "enter"}.get(char, char))
        await self.settle()

    def strike(self, key):
        """A key, with no wait after it. However soon it comes, it is a press of its own and no repeat."""
        self.app.call_later(setattr, self.app, "held_keys", HeldKeys())
        name = _character_to_key(key) if len(key) == 1 else key
        self.app.post_message(Key(name, " " if key == "space" else key if len(key) == 1 else None))

    async def click(self, text):
        """Clicks the last place where these words are shown."""
        y, line = [(y, line) for y, line in enumerate(self.lines) if text in line][-1]
        x = cell_len(line[: line.rindex(text)])
        widget, region = self.screen.get_widget_at(x, y)
        await self.pilot.click(widget, offset=(x - region.x, y - region.y))
        await self.settle()

    @property
    def lines(self):
        with self.app._context():
            return [strip.text for strip in self.screen._compositor.render_strips()]

    @property
    def sees(self):
        return "\n".join(self.lines)


@contextlib.asynccontextmanager
async def at(app, size=SMALL):
    async with app.run_test(size=size) as pilot:
        person = Person(pilot)
        await person.settle()
        yield person


def journey(keys):
    """For `snap_compare(app, run_before=journey("enter h s"))`."""

    async def run(pilot):
        person = Person(pilot)
        await person.settle()
        await person.press(keys)

    return run
