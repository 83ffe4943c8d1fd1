"""The whole deck to leaf through, which is also how a card from a real deck is found."""

import time
from collections.abc import Callable

from textual.binding import Binding
from textual.geometry import Region
from textual.widget import Widget

from rules.tarot.deck import CARDS, FACTS, Card, Face
from tui.games.tarot import _, card_names, naming
from tui.games.tarot.card_notes import OwnWords, card_text
from tui.games.tarot.card_page import CardPage
from tui.games.tarot.list_entries import paint_entry
from tui.games.tarot.reading import Columns, columns, draw_large, draw_text
from tui.paint.canvas import Canvas
from tui.screens.dialogs import Field
from tui.screens.page import Page
from tui.text.common_help import page_help
from tui.text.language import N_
from tui.text.layout import Row, fold
from tui.widgets.bars import Foot
from tui.widgets.canvas_view import place
from tui.widgets.felt_view import FeltView
from tui.widgets.long_list import LongList
from tui.widgets.typing_ahead import OpensFields

_LIST_WIDTH = 28
# Seconds in which an Enter is the one that opened the picker, pressed twice, and no choice of its first card.
ECHO = 0.6


class Search(Field):
    def check_consume_key(self, key: str, character: str | None) -> bool:
        """No card has a question mark in its name, so here too that key is for help."""
        return character not in ("?", "？") and super().check_consume_key(key, character)


class Browser(Page, OpensFields):
    AUTO_FOCUS = "Search"
    BINDINGS = [
        Binding("up", "move(-1)", show=False, priority=True),
        Binding("down", "move(1)", N_("Choose"), key_display="↑↓", priority=True),
        Binding("pageup", "move(-15)", show=False, priority=True),
        Binding("pagedown", "move(15)", show=False, priority=True),
        Binding("tab,shift+tab", "turn", N_("Other way up")),
        Binding("enter", "take", N_("This one"), priority=True),
        Binding("question_mark,f1", "help", N_("Help"), id="help", priority=True),
    ]
    TRANSLATE = _

    def __init__(
        self,
        title: str,
        cards: tuple[Card, ...] = CARDS,
        *,
        reversals: bool = True,
        take: Callable[[Face], object] | None = None,
        after: str = "",
    ) -> None:
        """`take` is given the card that is shown when Enter is pressed, once the page has closed. With none,
        Enter opens the card's own page. `after` names the card that has just been taken, in a run of them."""
        self._after, self._opened = after, time.monotonic()
        super().__init__(Foot(status=False))
        self._title, self._cards, self._reversals, self._take = title, cards, reversals, take
        self._field = Search(placeholder=_("Type a name or a keyword to search"))
        self._sought, self._found, self._reversed = "", list(cards), False
        self._said: bool | None = None
        self._cloth, self.list = FeltView("violet"), LongList(self._paint_entry, cloth="violet")
        self.list.can_focus = False
        self._own_words = OwnWords()

    @property
    def face(self) -> Face | None:
        # Worked out when asked for, so that an Enter close behind the typing takes the card that was typed.
        if self._field.value != self._sought:
            self._sought, self.list.cursor = self._field.value, 0
            name, reversed = naming.split_way_up(self._sought)
            self._found = card_names.cards_matching(name, self._cards)
            self._found += [
                card for card in self._cards if card not in self._found and self._noted(card, name)
            ]
            # What the text says holds only while it says so. What Tab chose stays.
            if self._reversals and reversed != self._said:
                self._reversed = bool(reversed)
            self._said = reversed
        return Face(self._found[self.list.cursor], self._reversed) if self._found else None

    def _noted(self, card: Card, text: str) -> bool:
        keywords = fold(" ".join(self._own_words.keywords(card)))
        return bool(keywords) and all(word in keywords for word in fold(text).split())

    def opens_field(self, key: str) -> bool:
        return key == "enter"

    def body(self) -> list[Widget]:
        self._cloth.compose_add_child(self.list)
        return [self._field, self._cloth]

    def headline(self) -> tuple[str, str, str]:
        return (self._title, self._after, card_names.how_many(len(self._found)))

    def help(self) -> list[Row]:
        about = _("Type part of a card's name, or a keyword. Add “reversed” for that way up.")
        enter = (
            _("This one") if self._take else _("The card's own page, with your keywords and its readings.")
        )
        return page_help([about], {"↑ ↓": _("Choose"), "tab": _("Other way up"), "enter": enter})

    def update(self) -> None:
        face, look = self.face, self.room.look("violet")
        super().update()
        parts = columns(
            Region(0, 0, self.app.size.width, self.app.size.height - 3), _LIST_WIDTH, plain=look.plain
        )
        self._cloth.show(self._paint, face, parts, self._own_words(face) if face else [])
        place(self.list, parts.left.shrink((1, 1, 1, 0)), look.felt.ground)
        self.list.length, self.list.display = len(self._found), face is not None
        self.list.refresh()

    def label(self, binding: Binding) -> str | None:
        return (
            _("This card's page") if binding.action == "take" and not self._take else super().label(binding)
        )

    def on_screen_resume(self) -> None:
        self._own_words = OwnWords()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self._reversals or action != "turn"

    def on_input_changed(self) -> None:
        self.redraw()

    def on_long_list_chosen(self) -> None:
        self._give()

    def action_move(self, by: int) -> None:
        self.list.cursor += by

    def action_turn(self) -> None:
        self._reversed = not self._reversed
        self.redraw()

    def action_take(self) -> None:
        self._field.call_later(self._give)  # Behind the letters that the field has yet to read.

    def _give(self) -> None:
        if not (face := self.face) or not self.on_top:
            return
        untouched = not (self._sought or self.list.cursor or self._reversed)
        if self._take and untouched and time.monotonic() < self._opened + ECHO:
            return
        if self._take:
            self.dismiss()
            self._take(face)
        else:
            self.app.push_screen(CardPage(face))

    def _paint_entry(self, canvas: Canvas, at: int, picked: bool) -> None:
        if at >= len(self._found):  # The search has just narrowed, and the list has yet to hear.
            return
        card = self._found[at]
        numeral, name = card_names.index(card) if FACTS[card].major else "", card_names.card_name(card)
        paint_entry(canvas, f"{numeral:>5}", name, canvas.tones.dim, picked=picked)

    def _paint(self, canvas: Canvas, face: Face | None, parts: Columns, own: list[Row]) -> None:
        if face is None:
            canvas.notice(_("No card matches."))
            return
        draw_large(canvas, parts.card, face)
        if self._reversals:
            canvas.on_click(parts.card, self.action_turn)
        draw_text(canvas, parts, card_text(face, parts.text.width, own))
