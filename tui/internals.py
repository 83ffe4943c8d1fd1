"""Every use of a part of Textual that is not its public interface.

Any release of Textual may change these, so `tests/outside` and the tests of SSH try each one for real.
"""

import asyncio
import codecs
import logging
import os
import re
import signal
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any

from rich.color import Color, ColorSystem
from rich.console import Console, RenderableType
from rich.style import Style
from textual import events
from textual._compositor import ChopsUpdate, CompositorUpdate, LayoutUpdate
from textual._styles_cache import StylesCache
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.driver import Driver
from textual.geometry import Region
from textual.keys import _character_to_key
from textual.message import Message
from textual.message_pump import MessagePump
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from tui.graphics.overlay import Overlay, Piece, around
from tui.graphics.tiles import Tile
from tui.paint.look import at_sixteen
from tui.terminal_output import TerminalOutput

_PASTE_BEGINS, _PASTE_ENDS = "\x1b[200~", "\x1b[201~"
# On leaving, the seconds for which a terminal that has yet to answer about pictures is waited for.
_LATEST_ANSWER = 1.0


class GuardedApp(App[None], inherit_bindings=False):
    """Textual's app, but for how it reads the environment, reports a crash and treats the terminal."""

    #: The way to the terminal. An app that runs on Windows, in a test or over a network has none.
    terminal_output: TerminalOutput | None = None
    #: The real pictures on that terminal.
    overlay: Overlay | None = None

    def __init__(self, **options: Any) -> None:
        # Textual trusts these two over the window's real size, and so would never see it change.
        for name in ("COLUMNS", "LINES"):
            os.environ.pop(name, None)
        if os.environ.get("NO_COLOR") == "":  # Empty means unset, says no-color.org.
            del os.environ["NO_COLOR"]
        super().__init__(**options)

    def get_driver_class(self) -> type[Driver]:
        usual = super().get_driver_class()
        return _terminal_driver(self) if usual.__name__ == "LinuxDriver" else usual

    # What an app with pictures fills in

    def picture_setting(self) -> str:
        return "cells"

    def expects_pictures(self) -> bool:
        return False

    def tiles(self) -> dict[Region, Tile]:
        """The parts of photos that are in sight, by their places on the screen."""
        return {}

    def repaint(self) -> None:
        """Paints everything afresh."""

    def on_resize(self) -> None:
        if self.overlay and self.overlay.covered and self.screen_stack:
            self.screen.refresh()
        if self.overlay:
            self.overlay.start_over()

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        """All that Textual paints passes through here."""
        if self.overlay and self._running and not self._batch_count and self.screen_stack:
            if uncovered := self.overlay.want(self.tiles(), self.size):
                self.screen.refresh(*uncovered)
            if self.overlay.covered and isinstance(renderable, LayoutUpdate | ChopsUpdate):
                renderable = _Pieces(around(_pieces_of(renderable), self.overlay.covered))
        super()._display(screen, renderable)

    def read_last_keys(self) -> None:
        """Reads what has been typed so far, and nothing after it. Textual would throw that away."""
        if self._driver:
            self._driver.disable_input()

    def _handle_exception(self, error: Exception) -> None:
        """Once told to leave, Textual mounts no more widgets, so a page that was just opening fails."""
        if not self._exit:
            super()._handle_exception(error)

    def _fatal_error(self) -> None:
        """Textual's own report prints every local variable, and so the hidden cards and the seed."""
        from rich.traceback import Traceback

        self.panic(Traceback(show_locals=False))


class SharingApp(GuardedApp, inherit_bindings=False):
    """One of many apps in a process. Textual takes each for the only one, with the process as its own."""

    async def run_among_others(self, size: tuple[int, int]) -> None:
        # Rich keeps a style's codes on the style, which all apps share. So all must ask for the same codes.
        self.console._color_system = ColorSystem.TRUECOLOR
        # Apps end in any order, so each would put back another's stand-in for these.
        vars(self).update(_capture_stdout=sys.stdout, _capture_stderr=sys.stderr)
        self._task_factory = asyncio.get_running_loop().get_task_factory()
        await self.run_async(size=size)

    def on_load(self) -> None:
        """Since Python 3.12, Textual has just changed how every task in the process starts."""
        asyncio.get_running_loop().set_task_factory(self._task_factory)

    def feed(self, event: Message) -> None:
        """Takes a key or a click from the terminal."""
        self._driver.process_message(event) if self._driver else self.post_message(event)

    def paint_now(self) -> None:
        """Paints what has changed. Textual would do it a few messages later, and not say when."""
        if self.is_running and self.screen_stack and (screen := self.screen).is_mounted:
            for widget in screen.walk_children(Widget):
                if widget._repaint_required and widget in screen._compositor:
                    widget._repaint_required = False
                    screen._dirty_widgets.add(widget)
            screen._on_timer_update()

    def whole_screen(self) -> str:
        """What paints all of the screen on a terminal that has missed some of it."""
        self.paint_now()
        update: Any = self.screen._compositor.render_update(full=True, screen_stack=self._background_screens)
        return str(update.render_segments(self.console))

    def _handle_exception(self, error: Exception) -> None:
        """Textual's report would hold up the other apps for as long as it takes to colour it."""
        if not self._exit and not self._return_code:
            logging.getLogger(__name__).error("A guest's screen failed", exc_info=error)
            self._return_code = 1
        self._close_messages_no_wait()


def _pieces_of(update: LayoutUpdate | ChopsUpdate) -> Iterator[Piece]:
    if isinstance(update, LayoutUpdate):
        for y, strips in enumerate(update.strips, update.region.y):
            yield update.region.x, y, Strip.join(strips)
        return
    for y, start, end in update.spans:
        for x, strip in update.chops[y].items():
            if strip and x < end and x + strip.cell_length > start:
                yield x, y, strip


class _Pieces(CompositorUpdate):
    def __init__(self, pieces: Iterable[Piece]) -> None:
        self._pieces = pieces

    def __rich__(self) -> str:
        return ""

    def render_segments(self, console: Console) -> str:
        return "".join(f"\x1b[{y + 1};{x + 1}H{strip.render(console)}" for x, y, strip in self._pieces)


async def caught_up(node: MessagePump) -> None:
    """Waits until the app or a widget has dealt with the messages that it has now, or has closed."""
    reached = asyncio.Event()
    node.call_later(reached.set)
    while node.is_running and not reached.is_set():
        await asyncio.sleep(0.001)


def in_sight(widget: Widget, area: Region) -> bool:
    """Whether this part of the window shows the widget, with nothing over it, not even a tint."""
    for screen in reversed(widget.app.screen_stack):
        for other, (region, clip) in screen._compositor.visible_widgets.items():  # From the front.
            if other is widget:
                return bool(clip.contains_region(area))
            if region.intersection(clip).overlaps(area) and (
                other is not screen or screen.styles.background.a
            ):
                return False
    return False


class _PasteSafeParser(XTermParser):
    """Textual takes what follows an escape code inside a paste for keys, which at a table would be moves."""

    _tail, _pasting = "", False

    def feed(self, data: str) -> Iterator[Message]:
        for piece in re.findall("[^~]*~|[^~]+", data) or [""]:  # Both marks of a paste end in a tilde.
            yield from self._without_pasted_keys(super().feed(piece))
            self._tail = (self._tail + piece)[-len(_PASTE_BEGINS) :]
            self._pasting = self._tail != _PASTE_ENDS if self._pasting else self._tail == _PASTE_BEGINS

    def tick(self) -> Iterator[Message]:
        return self._without_pasted_keys(super().tick())

    def _without_pasted_keys(self, found: Iterable[Message]) -> Iterator[Message]:
        return (event for event in found if not (self._pasting and isinstance(event, events.Key)))


class InputParser:
    """Turns what a terminal sends into Textual's events."""

    def __init__(self) -> None:
        self._parser = _PasteSafeParser()

    def feed(self, text: str) -> list[Message]:
        """Raises ValueError or OverflowError, and is then of no more use, if a key's number is no key's."""
        found = []
        for event in self._parser.feed(text) if text else ():
            self._parser.mouse_pixels = False  # A size in the input would switch this on.
            found.append(event)
        return found

    def give_up_waiting(self) -> list[Message]:
        """Once a tenth of a second has passed, an Escape is a key, and no start of a sequence."""
        return list(self._parser.tick())


def key_event(key: str, at: float) -> events.Key:
    """A press of a character's key, or of `space`, under Textual's own name for it."""
    character = " " if key == "space" else key
    event = events.Key(_character_to_key(character) if len(character) == 1 else key, character)
    event.time = at
    return event


_render_ansi = Strip.render_ansi


@lru_cache(maxsize=4096)
def _render_with_our_sixteen(style: Style, color_system: ColorSystem) -> str:
    """The one place where any widget's colours become a terminal's, and it is known how many that has."""
    if color_system == ColorSystem.STANDARD:
        ink, ground = (
            Color.parse(at_sixteen(colour.triplet.hex)) if colour and colour.triplet else None
            for colour in (style.color, style.bgcolor)
        )
        style += Style(color=ink, bgcolor=ground)
    return _render_ansi(style, color_system)


Strip.render_ansi = staticmethod(_render_with_our_sixteen)  # type: ignore[assignment]

# This cache is keyed by the widget that asks, which it does not use. It would keep closed apps alive.
StylesCache.get_inner_outer = staticmethod(  # type: ignore[assignment]
    lru_cache(1024)(partial(StylesCache.get_inner_outer.__wrapped__, None))
)


def _terminal_driver(app: GuardedApp) -> type[Driver]:
    if sys.platform == "win32":
        raise NotImplementedError
    import termios

    from textual.drivers import linux_driver

    # Textual crashes on a byte that is not UTF-8. Dropped, it cannot end up in a note either.
    dropping = partial(codecs.getincrementaldecoder("utf-8"), errors="ignore")
    vars(linux_driver)["getincrementaldecoder"] = lambda _encoding: dropping

    class SiftingParser(_PasteSafeParser):
        """Textual would take the terminal's answers about pictures for keys."""

        def feed(self, data: str) -> Iterator[Message]:
            assert app.overlay
            enquiry = app.overlay.enquiry
            waiting = not enquiry.answered.is_set()
            keys = enquiry.sift(data)
            if waiting and enquiry.answered.is_set():
                app.call_later(app.repaint)
            return super().feed(keys) if keys else iter(())

        def tick(self) -> Iterator[Message]:
            if app.overlay and (keys := app.overlay.enquiry.overdue()):
                yield from super().feed(keys)
            yield from super().tick()

    vars(linux_driver)["XTermParser"] = SiftingParser

    class TerminalDriver(linux_driver.LinuxDriver):
        def __init__(self, *args: Any, **options: Any) -> None:
            # Suspending is done in `tui.terminal`, so Textual's own handlers are taken off again.
            ours = {number: signal.getsignal(number) for number in (signal.SIGTSTP, signal.SIGCONT)}
            super().__init__(*args, **options)
            for number, handler in ours.items():
                signal.signal(number, handler)
            app.terminal_output = self.output = TerminalOutput(2)
            app.overlay = self.overlay = Overlay(self.write, app.picture_setting)
            self._awaited = False

        def start_application_mode(self) -> None:
            modes = None
            if not self.overlay.enquiry.asked and app.expects_pictures():
                with suppress(termios.error):  # The answer may come before Textual has turned the echo off.
                    modes = termios.tcgetattr(self.fileno)
                    quiet = [*modes[:3], modes[3] & ~termios.ECHO, *modes[4:]]
                    termios.tcsetattr(self.fileno, termios.TCSANOW, quiet)
                self.overlay.ask()
            super().start_application_mode()  # type: ignore[no-untyped-call, unused-ignore]
            self.attrs_before = modes or self.attrs_before

        def disable_input(self) -> None:
            if self.overlay.enquiry.asked and not self._awaited:  # Or the shell would be sent the answer.
                self._awaited = True
                self.overlay.enquiry.answered.wait(_LATEST_ANSWER)
            super().disable_input()

        def stop_application_mode(self) -> None:
            self.overlay.clear()
            super().stop_application_mode()

        def write(self, data: str) -> None:
            self.output.write(data)

        def flush(self) -> None:
            time.sleep(0)  # Lets the thread that writes go first, before the app's next message.

        def close(self) -> None:
            super().close()
            self.output.drain()

        def run_input_thread(self) -> None:
            try:
                super().run_input_thread()
            except OSError:  # Textual would take a closed terminal for a crash, and drop the last keys.
                signal.raise_signal(signal.SIGHUP)

    return TerminalDriver
