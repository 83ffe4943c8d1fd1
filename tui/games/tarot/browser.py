"""The whole deck to leaf through, which is also how a card from a real deck is found."""

from collections.abc import Callable
from functools import partial

from textual.geometry import Region
from textual.widget import Widget
from textual.widgets import Input

from rules.tarot.deck import CARDS, FACTS, Card, Face
from tui.games.tarot import _, card_names, narration, ngettext
from tui.games.tarot.reading import columns, draw_large, draw_text
from tui.paint.canvas import Canvas
from tui.paint.look import Cloth
from tui.screens.dialogs import Field
from tui.screens.page import Page
from tui.text.layout import heading, pad
from tui.widgets.actions import Action, labelled
from tui.widgets.menu import Scroll
from tui.widgets.painted import Painted

_LIST_WIDTH = 28


class Browser(Page):
    FOOT = 1
    TYPING = True

    def __init__(
        self,
        title: str,
        cards: tuple[Card, ...] = CARDS,
        *,
        reversals: bool = True,
        take: tuple[str, Callable[[Face], object]] | None = None,
    ) -> None:
        """`take` names what Enter does with the card that is shown, and does it once the page has closed."""
        super().__init__()
        self._title, self._cards, self._reversals, self._take = title, cards, reversals, take
        self._field = Field(placeholder=_("Type a name or a keyword to search"))
        self._sought, self._found = "", list(cards)
        self.scroll, self._reversed = Scroll(), False

    @property
    def found(self) -> list[Card]:
        # Worked out when asked for, so that an Enter close behind the typing takes the card that was typed.
        if self._field.value != self._sought:
            self._sought, self.scroll.cursor = self._field.value, 0
            name, reversed = card_names.split_way_up(self._sought)
            self._found = card_names.cards_matching(name, self._cards)
            if reversed is not None and self._reversals:
                self._reversed = reversed
        return self._found

    @property
    def face(self) -> Face | None:
        found = self.found
        return Face(found[self.scroll.cursor], self._reversed) if found else None

    def body(self) -> list[Widget]:
        return [self._field, Painted(self._paint, "felt")]

    def cloth(self) -> Cloth:
        return "violet"

    def headline(self) -> tuple[str, str, str]:
        count = len(self.found)
        return self._title, "", ngettext("{count} card", "{count} cards", count).format(count=count)

    def keys(self) -> list[Action]:
        # Home and End are the field's.
        moves = (a for a in self.scroll.actions(len(self.found)) if a.keys not in ("home", "end"))
        actions = labelled(moves, {"up": "", "down": _("Choose")})
        if self._reversals:
            actions.append(Action("tab shift+tab", _("Other way up"), self._turn))
        if self._take and (face := self.face):
            actions.append(Action("enter", self._take[0], partial(self._give, self._take[1], face)))
        return [*actions, *super().keys()]

    def on_input_changed(self, event: Input.Changed) -> None:
        self.redraw()

    def _turn(self) -> None:
        self._reversed = not self._reversed

    def _touch(self, at: int) -> None:
        """One click shows a card, and another takes it."""
        if at == self.scroll.cursor:
            self.press("enter")
        self.scroll.cursor = at

    def _give(self, take: Callable[[Face], object], face: Face) -> None:
        self.leave()
        take(face)

    def _paint(self, canvas: Canvas) -> None:
        if not (face := self.face):
            canvas.notice(_("No card matches."))
            return
        parts = columns(canvas.area, _LIST_WIDTH, plain=canvas.look.plain)
        area = parts.left.shrink((1, 2, 1, 0))
        for y, at in enumerate(self.scroll.window(len(self.found), area.height), area.y):
            card = self.found[at]
            numeral = card_names.index(card) if FACTS[card].major else ""
            if at == self.scroll.cursor:
                canvas.lit(area.x, y, pad(f"▶{numeral:>5} {card_names.card_name(card)}", area.width))
            else:
                canvas.put(
                    canvas.put(area.x, y, f"{numeral:>6} ", canvas.tones.dim), y, card_names.card_name(card)
                )
            canvas.on_click(Region(area.x, y, area.width, 1), partial(self._touch, at))
        self.scroll.draw_more(canvas, area, len(self.found))
        draw_large(canvas, parts.card, face)
        if self._reversals:
            canvas.on_click(parts.card, self._turn)
        rows = [heading(card_names.face_name(face)), *narration.meaning(face, parts.text.width)]
        draw_text(canvas, parts, rows)
