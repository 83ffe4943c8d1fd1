"""All the spreads, to choose one from, and the way to make one's own."""

import asyncio
from collections.abc import Callable
from functools import partial
from pathlib import Path

from textual.widget import Widget

from rules.refusal import Refusal
from rules.tarot.house_rules import Rules
from rules.tarot.spreads import OwnPosition, Spread, SpreadName, positions_of, spreads
from saves.problem import Problem
from tui.games.tarot import _, card_names, own_spreads, refusals, spread_edits
from tui.games.tarot.layout import draw_shape
from tui.games.tarot.own_spreads import Kept
from tui.games.tarot.reading import draw_excerpt
from tui.games.tarot.spread_editor import SpreadEditor, ask_name
from tui.games.tarot.spread_file import BadSpread
from tui.live.keys import Action
from tui.live.order import Order
from tui.paint.canvas import Canvas
from tui.screens.dialogs import Dialog
from tui.screens.page import Page
from tui.text import messages
from tui.text.common_help import page_help
from tui.text.layout import Row, clip, heading, pad, width
from tui.widgets.bars import Foot
from tui.widgets.canvas_view import CanvasView
from tui.widgets.long_list import LongList
from tui.widgets.typing_ahead import OpensFields


class SpreadsPage(Page, OpensFields):
    def __init__(self, order: Order) -> None:
        """The spread that is chosen here goes into the order."""
        super().__init__(Foot(buttons=True), "sideways")
        self._order = order
        self._entries: list[Kept | SpreadName] = [*own_spreads.kept(), *spreads()]
        self.list, self._cloth = LongList(self._paint_entry), CanvasView("violet")

    @property
    def current(self) -> Kept | SpreadName:
        return self._entries[self.list.cursor]

    @property
    def _chosen(self) -> SpreadName | Spread:
        assert isinstance(self._order.rules, Rules)
        return self._order.rules.spread

    def body(self) -> list[Widget]:
        return [self.list, self._cloth]

    def headline(self) -> tuple[str, str, str]:
        spread = _spread_of(self.current)
        return (
            _("Spreads"),
            "",
            "" if isinstance(spread, BadSpread) else card_names.how_many(len(positions_of(spread))),
        )

    def help(self) -> list[Row]:
        about = [
            _("Your own spreads come first. A reading keeps its spread, whatever becomes of it here."),
            _("It is a small file in {folder}, which you may also write by hand.").format(
                folder=own_spreads.folder()
            ),
        ]
        keys = {
            "enter": _("Read with this spread."),
            "o": _("Make a new one, of 1 to 24 cards."),
            "c": _("Make one that starts as a copy of this."),
            "e d": _("Change one of your own, or delete it."),
        }
        return page_help(about, keys)

    def status(self) -> Row:
        spread = _spread_of(self.current)
        return Row("" if isinstance(spread, BadSpread) else card_names.spread(spread).about)

    def buttons(self) -> list[Action]:
        entry, spread = self.current, _spread_of(self.current)
        new = Action("o", _("New spread"), partial(self._begin, None), "new")
        delete = (
            [Action("d delete", _("Delete"), partial(self._confirm, entry), "delete")]
            if isinstance(entry, Kept)
            else []
        )
        if isinstance(spread, BadSpread):
            return [new, *delete]
        buttons = [
            Action("enter", _("This spread"), partial(self._use, spread)),
            new,
            Action("c", _("Copy"), partial(self._begin, spread), "copy"),
        ]
        if isinstance(entry, Kept) and isinstance(spread, Spread):
            buttons.append(Action("e", _("Edit"), partial(self._edit, spread, entry.path), "edit"))
        return buttons + delete

    def update(self) -> None:
        super().update()
        self._cloth.show(_paint, self.current)

    def on_mount(self) -> None:
        self._list(lambda entry: _spread_of(entry) == self._chosen)

    def on_long_list_chosen(self) -> None:
        self.press("enter")

    def _list(self, wanted: Callable[[Kept | SpreadName], bool]) -> None:
        self._entries = [*own_spreads.kept(), *spreads()]
        self.list.length = len(self._entries)
        self.list.cursor = next(
            (at for at, entry in enumerate(self._entries) if wanted(entry)), self.list.cursor
        )
        self.list.refresh()
        self.redraw()

    def _paint_entry(self, canvas: Canvas, at: int, picked: bool) -> None:
        entry, tones = self._entries[at], canvas.tones
        spread = _spread_of(entry)
        name = entry.name if isinstance(entry, Kept) else card_names.spread(entry).name
        size = "!" if isinstance(spread, BadSpread) else str(len(positions_of(spread)))
        room = canvas.width - width(size) - 1
        text = pad(clip(f"{'▶' if picked else ' '} {name}", room - 1), room)
        if picked:
            canvas.lit(0, 0, f"{text}{size} ")
        else:
            ink = (
                tones.bad
                if isinstance(spread, BadSpread)
                else tones.accent
                if isinstance(entry, Kept)
                else None
            )
            canvas.put(canvas.put(0, 0, text, ink), 0, size, tones.dim)

    def _use(self, spread: SpreadName | Spread) -> None:
        if self._take(spread):
            self.action_back()

    def _take(self, spread: SpreadName | Spread) -> bool:
        assert isinstance(self._order.rules, Rules)
        if isinstance(rules := self._order.rules.changed({"spread": spread}), Refusal):
            self.tell(messages.refused(rules, refusals.words), bad=True)
            return False
        self._order.rules = rules
        return True

    def _begin(self, model: SpreadName | Spread | None) -> None:
        def named(typed: str | None) -> None:
            if typed is not None:
                first = OwnPosition(card_names.spread("single").positions[0].name, 0, 0)
                self._edit(
                    spread_edits.copied(model, names[0]) if model else Spread(names[0], (first,)), None
                )

        names: list[str] = []
        self.app.push_screen(ask_name("", None, names.append), named)

    def _edit(self, spread: Spread, path: Path | None) -> None:
        def kept(path: Path) -> None:
            self._list(lambda entry: isinstance(entry, Kept) and entry.path == path)
            if spread == self._chosen:
                self._take(editor.spread)

        self.app.push_screen(editor := SpreadEditor(spread, path, kept))

    def _confirm(self, entry: Kept) -> None:
        async def delete() -> None:
            try:
                await asyncio.to_thread(own_spreads.remove, entry.path)
            except Problem as problem:
                self.complain(_("The spread was not deleted"), problem)
            self._list(lambda _entry: False)

        title = _("Delete the spread “{name}”?").format(name=clip(entry.name, 50))
        text = _("Readings that were made with it stay as they are. Its file goes to the trash.")
        self.app.push_screen(
            Dialog(title, text, {"y": _("Delete")}), lambda yes: self.call_next(delete) if yes else None
        )


def _spread_of(entry: Kept | SpreadName) -> SpreadName | Spread | BadSpread:
    return entry.spread if isinstance(entry, Kept) else entry


def _paint(canvas: Canvas, entry: Kept | SpreadName) -> None:
    if not isinstance(spread := _spread_of(entry), BadSpread):
        draw_shape(canvas, canvas.area.shrink((0, 1, 0, 1)), Rules(spread=spread))
    elif isinstance(entry, Kept):
        rows = [heading(_("This file cannot be used")), Row(spread.cause), Row(), Row(str(entry.path), "dim")]
        draw_excerpt(canvas, canvas.area.shrink((1, 2, 1, 2)), rows)
