"""Settings, each applied as it is changed."""

from functools import partial

from textual import work
from textual.binding import Binding
from textual.geometry import Region
from textual.widget import Widget

from rules.tuples import neighbour
from saves import paths, settings
from saves.problem import Problem
from tui.paint.canvas import Canvas
from tui.paint.cards import MEDIUM, draw_card, fan
from tui.screens.page import Page
from tui.text import messages
from tui.text.common_help import page_help
from tui.text.language import LANGUAGES, _, pgettext
from tui.text.layout import Row, lay_out
from tui.widgets.canvas_view import CanvasView
from tui.widgets.menu import Item, Menu


class SettingsPage(Page):
    def __init__(self) -> None:
        super().__init__(classes="sideways")
        self.menu, self._side = Menu(), CanvasView("green")

    def body(self) -> list[Widget]:
        return [self.menu, self._side]

    def label(self, binding: Binding) -> str | None:
        return None if binding.action == "select" else super().label(binding)

    def help(self) -> list[Row]:
        about = [
            _("A change applies at once."),
            _("For another keyboard layout, give moves and pages keys of your own in the file:"),
        ]
        example = [Row(line, "dim", " ") for line in ("[keys]", 'hit = "j"', 'help = "f2"')]
        rows = page_help(about, {"↑ ↓": _("Choose"), "← →": _("Change")})
        return [*rows[:3], *example, Row(), Row(self.status().text), *rows[3:]]

    def update(self) -> None:
        self.menu.items = self.items()
        rows = [Row(self.menu.current.about)]
        for fault in self.profile.faults[:8]:
            rows += [Row(), Row(messages.trouble(fault), "bad")]
        self._side.show(_paint_side, rows)
        super().update()

    def headline(self) -> tuple[str, str, str]:
        return _("Settings"), "", ""

    def status(self) -> Row:
        return Row(_("Kept in {path}").format(path=paths.settings()), "dim")

    def items(self) -> list[Item]:
        texts = {
            "language": (_("Language"), _("Automatic follows the language of your system.")),
            "theme": (_("Theme"), _("Dark felt, a light room, or the strongest contrast.")),
            "four_colour": (_("Four-colour suits"), _("Blue diamonds and green clubs, to tell suits apart.")),
            "ascii": (
                _("ASCII only"),
                _("For terminals where suits or lines come out too wide, or not at all."),
            ),
            "animation": (_("Animation"), _("How quickly cards are dealt and turned. Any key skips ahead.")),
            "against": (
                _("Blackjack standard"),
                _(
                    "What the coach advises, and your moves are graded against: the chart, the chart with a "
                    "counter's index plays, or the best move for the very cards that are left."
                ),
            ),
            "index_plays": (_("Index plays"), _("For card counters: the classic 18 and 4, or every one.")),
            "pictures": (
                _("Tarot pictures"),
                _("How your own deck is drawn. Automatic asks the terminal, when Paizhuo next starts."),
            ),
        }
        values: dict[str | bool, str] = {
            "auto": _("Automatic"),
            "dark": _("Dark felt"),
            "light": _("Light"),
            "contrast": _("High contrast"),
            "slow": _("Slow"),
            "normal": _("Normal"),
            "fast": _("Fast"),
            "none": pgettext("animation", "None"),
            "chart": pgettext("standard", "Chart"),
            "indices": pgettext("standard", "With indices"),
            "perfect": pgettext("standard", "Perfect"),
            "classic": pgettext("index plays", "Classic"),
            "all": pgettext("index plays", "All"),
            "kitty": "kitty",
            "sixel": "Sixel",
            "cells": pgettext("pictures", "Blocks"),
            True: _("On"),
            False: _("Off"),
        }
        values.update(LANGUAGES.items())
        return [
            Item(
                key, label, values[getattr(self.profile.settings, key)], about, step=partial(self._step, key)
            )
            for key, (label, about) in texts.items()
        ]

    def _step(self, key: str, by: int) -> None:
        self.profile.choose(key, neighbour(settings.choices(key), getattr(self.profile.settings, key), by))
        self.room.change_theme()
        self._store(key)

    @work
    async def _store(self, key: str) -> None:
        """A setting holds for this run even if it cannot be stored."""
        try:
            await self.profile.store_setting(key)
            self.redraw()
        except Problem as problem:
            if self.on_top:
                self.complain(_("The setting could not be saved"), problem)


def _paint_side(canvas: Canvas, rows: list[Row]) -> None:
    area, cards = canvas.area.shrink((1, 2, 0, 2)), ("As", "Qh", "7d", "Kc", None)
    places = fan(len(cards), area) if canvas.height > 28 else fan(len(cards), area, [MEDIUM])
    for place, card in zip(places, cards, strict=True):
        draw_card(canvas, place, card)
    top = places[0].bottom + 1
    canvas.rows(Region(area.x, top, area.width, area.bottom - top), lay_out(rows, area.width))
