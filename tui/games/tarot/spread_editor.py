"""Making a spread of one's own, and seeing it as it will lie."""

import asyncio
from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from rich.text import Text
from textual.widget import Widget

from rules.names import tidy
from rules.tarot.free_text import LONGEST_LABEL, LONGEST_SENTENCE, objection
from rules.tarot.house_rules import Rules
from rules.tarot.spreads import MOST_CARDS, Spread
from saves.problem import Problem
from tui.games.tarot import (
    _,
    card_names,
    own_spreads,
    refusals,
    spread_edits,
    spread_file,
)
from tui.games.tarot.layout import draw_shape
from tui.games.tarot.list_entries import paint_entry
from tui.live.keys import Action, pair
from tui.paint.canvas import Canvas
from tui.screens.dialogs import Ask, Dialog
from tui.screens.page import Page
from tui.text import messages
from tui.text.common_help import page_help
from tui.text.layout import Row, one_line
from tui.widgets.bars import Foot
from tui.widgets.canvas_view import CanvasView
from tui.widgets.long_list import LongList
from tui.widgets.typing_ahead import OpensFields


def ask_line(
    title: str,
    about: str,
    value: str,
    longest: int,
    take: Callable[[str], str | None],
    *,
    needed: bool = True,
) -> Ask:
    """`take` is given the line once it is fit to keep, and may still object to it."""

    def check(typed: str) -> str | None:
        if refusal := objection(text := one_line(tidy(typed)), longest):
            return messages.refused(refusal, refusals.words)
        return take(text) if text or not needed else _("Type a name.")

    return Ask(title, about, value, check, keep=not needed)


def ask_name(value: str, path: Path | None, take: Callable[[str], object]) -> Ask:
    """For the spread in that file, or a new one."""

    def check(name: str) -> str | None:
        if own_spreads.is_taken(name, path):
            return _("Another spread has that name.")
        take(name)
        return None

    return ask_line(_("The spread's name"), _("It is listed under this name."), value, LONGEST_LABEL, check)


class SpreadEditor(Page, OpensFields):
    def __init__(self, spread: Spread, path: Path | None, kept: Callable[[Path], object]) -> None:
        """The spread is written to that file, or to a new one, on leaving. Then `kept` is told where."""
        super().__init__(Foot(buttons=True), "sideways")
        self.spread, self._path, self._kept = spread, path, kept
        self._saved = spread if path else None
        self._earlier: list[tuple[Spread, int]] = []
        self.list, self._cloth = LongList(self._paint_entry), CanvasView("violet")
        self.list.can_focus = False

    @property
    def at(self) -> int:
        return self.list.cursor

    def body(self) -> list[Widget]:
        return [self.list, self._cloth]

    def headline(self) -> tuple[str, str, str]:
        return self.spread.name, "", card_names.how_many(len(self.spread.positions))

    def help(self) -> list[Row]:
        about = [
            _("Cards are drawn in the order of the list. The spread is saved when you leave."),
            _("It is a small file in {folder}, which you may also write by hand.").format(
                folder=own_spreads.folder()
            ),
        ]
        keys = {
            "← ↑ ↓ →": _("Move the card a step. Leave a gap by moving it further."),
            "tab": _("Choose the next position. So does a click."),
            "enter q": _("Name the position, and write what it asks."),
            "a d": _("Add a position, and remove one."),
            "x": _("Lay the card across the one before it, or stand it up again."),
            "[ ]": _("Have it drawn earlier, or later."),
            "r i": _("Rename the spread, and say what it is for."),
            "u": _("Undo."),
        }
        return page_help(about, keys)

    def status(self) -> Row:
        return Row(self.spread.positions[self.at].asks or self.spread.about, "dim")

    def buttons(self) -> list[Action]:
        count, at = len(self.spread.positions), self.at
        return [
            *([Action("a", _("Add"), self._add, "add-position")] if count < MOST_CARDS else []),
            Action("enter", _("Name"), partial(self._word_position, "name")),
            Action("q", _("Question"), partial(self._word_position, "asks"), "ask"),
            *([Action("x", _("Across"), partial(self._edit, spread_edits.turned), "across")] if at else []),
            *(
                [Action("d delete", _("Remove"), partial(self._edit, spread_edits.without), "delete")]
                * (count > 1)
            ),
            *(pair("[", "]", _("Order"), partial(self._edit, spread_edits.reordered)) if count > 1 else []),
            *([Action("u", _("Undo"), self._undo, "undo")] if self._earlier else []),
        ]

    def keys(self) -> list[Action]:
        steps = {"left": (-1, 0), "up": (0, -1), "down": (0, 1), "right": (1, 0)}
        return [
            *(
                Action(key, _("Move") * (key == "right"), partial(self._edit, spread_edits.moved, *step))
                for key, step in steps.items()
            ),
            Action("tab", _("Next card"), partial(self._choose, self.at + 1)),
            Action("shift+tab", None, partial(self._choose, self.at - 1)),
            Action("r", _("Rename"), self._rename, "rename"),
            Action("i", _("Purpose"), self._describe, "purpose"),
        ]

    def update(self) -> None:
        self.list.length = len(self.spread.positions)
        self.list.refresh()
        super().update()
        self._cloth.show(self._paint, self.spread, self.at)

    def on_long_list_chosen(self) -> None:
        self.press("enter")

    def _paint(self, canvas: Canvas, spread: Spread, at: int) -> None:
        draw_shape(canvas, canvas.area.shrink((0, 1, 0, 1)), Rules(spread=spread), at, self._choose)

    def _paint_entry(self, canvas: Canvas, at: int, picked: bool) -> None:
        for position in self.spread.positions[at : at + 1]:
            paint_entry(canvas, f"{at + 1:>2}", position.name, canvas.tones.dim, picked=picked)

    # Changes

    def _choose(self, at: int) -> None:
        self.list.length = len(self.spread.positions)
        self.list.cursor = at % len(self.spread.positions)

    def _change(self, spread: Spread, at: int) -> None:
        if spread != self.spread:
            self._earlier.append((self.spread, self.at))
            self.spread = spread
            self._choose(at)

    def _edit(self, edit: Callable[..., spread_edits.Edited | None], *given: object) -> None:
        if edited := edit(self.spread.positions, self.at, *given):
            self._change(replace(self.spread, positions=edited.positions), edited.at)
        else:
            self.tell(_("The card cannot go there."), bad=True)

    def _undo(self) -> None:
        self.spread, at = self._earlier.pop()
        self._choose(at)

    def _add(self) -> None:
        number = len(self.spread.positions) + 1
        about = _("A word or two, shown under its card.")
        title = _("Position {number}").format(number=number)
        self.app.push_screen(
            ask_line(title, about, "", LONGEST_LABEL, partial(self._edit, spread_edits.added))
        )

    def _word_position(self, field: str) -> None:
        def take(text: str) -> None:
            self._edit(spread_edits.reworded, field, text)

        position = self.spread.positions[self.at]
        if field == "name":
            title, about = (
                _("Position {number}").format(number=self.at + 1),
                _("A word or two, shown under its card."),
            )
            self.app.push_screen(ask_line(title, about, position.name, LONGEST_LABEL, take))
        else:
            about = _("What does this position ask? You may leave it empty.")
            self.app.push_screen(
                ask_line(position.name, about, position.asks, LONGEST_SENTENCE, take, needed=False)
            )

    def _rename(self) -> None:
        def take(name: str) -> None:
            self._change(replace(self.spread, name=name), self.at)

        self.app.push_screen(ask_name(self.spread.name, self._path, take))

    def _describe(self) -> None:
        def take(text: str) -> None:
            self._change(replace(self.spread, about=text), self.at)

        about = _("What is this spread for? You may leave it empty.")
        self.app.push_screen(
            ask_line(self.spread.name, about, self.spread.about, LONGEST_SENTENCE, take, needed=False)
        )

    # Leaving

    async def _save(self) -> Problem | None:
        if (spread := self.spread) != self._saved:
            try:
                self._path = await asyncio.to_thread(own_spreads.store, spread, self._path)
            except Problem as problem:
                return problem
            self._saved = spread
        return None

    def action_back(self) -> None:
        self.call_next(self._leave)

    async def _leave(self) -> None:
        def answered(discard: str | None) -> None:
            if discard:
                self._saved = self.spread
                self.dismiss()

        if problem := await self._save():
            title, ways = _("The spread could not be saved"), {"d": _("Discard it")}
            self.app.push_screen(Dialog(title, messages.trouble(problem), ways, _("Go back to it")), answered)
        elif self.on_top and self._path:
            self._kept(self._path)
            self.dismiss()

    async def on_unmount(self) -> None:
        """Also reached when the whole app is told to leave."""
        if problem := await self._save():
            self.app.exit(
                return_code=1,
                message=Text(f"{messages.trouble(problem)}\n\n{spread_file.write(self.spread)}"),
            )
