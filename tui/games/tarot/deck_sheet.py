"""The contact sheet: each picture of a new deck over the name of its card, to confirm or to correct."""

import asyncio
from collections.abc import Callable
from functools import partial

from textual import events, work
from textual.binding import Binding
from textual.geometry import Region, clamp
from textual.widget import Widget

from rules.names import tidy
from rules.tarot.deck import CARDS, Face
from saves import decks
from saves.decks import BACK, Deck
from saves.problem import Problem
from tui.games.tarot import _, deck_words, ngettext
from tui.games.tarot.browser import Browser
from tui.games.tarot.deck_import import DeckImport
from tui.games.tarot.deck_placing import GROUPS
from tui.games.tarot.deck_source import Refused
from tui.games.tarot.deck_tiles import Grid, Tile, draw_sheet, grid_in
from tui.live.keys import Action
from tui.paint.canvas import Canvas
from tui.screens.dialogs import Ask, Dialog
from tui.screens.page import Page
from tui.text.common_help import page_help
from tui.text.language import N_
from tui.text.layout import Row, dotted
from tui.widgets.bars import Foot
from tui.widgets.canvas_view import CanvasView


class ContactSheet(Page):
    BINDINGS = [
        Binding("left", "move(-1, 0)", show=False),
        Binding("right", "move(1, 0)", N_("Choose"), key_display="←→"),
        Binding("up", "move(0, -1)", show=False),
        Binding("down", "move(0, 1)", show=False),
        Binding("pageup", "leaf(-1)", show=False),
        Binding("pagedown", "leaf(1)", show=False),
        Binding("home", "leaf(-999)", show=False),
        Binding("end", "leaf(999)", show=False),
    ]
    TRANSLATE = _

    def __init__(self, incoming: DeckImport, added: Callable[[Deck], object]) -> None:
        """`added` is given the deck, which is then in use, as the page closes."""
        super().__init__(Foot(buttons=True))
        self._incoming, self._added, self._sheet = incoming, added, CanvasView("violet")
        self.tiles, self.cursor, self._top = list[Tile](), 0, 0
        # While a thread has the deck, the page leaves it alone.
        self._busy = _("Reading the pictures…")
        # The questions that the deck came with. Their keys stay, so that an answer can be changed.
        self._kinds = {doubt.kind for doubt in incoming.matches.doubts}

    @property
    def tile(self) -> Tile:
        return self.tiles[self.cursor]

    def body(self) -> list[Widget]:
        return [self._sheet]

    def headline(self) -> tuple[str, str, str]:
        found = sum(bool(tile.file) for tile in self.tiles[: len(CARDS)])
        count = _("{found} of {all} cards").format(found=found, all=len(CARDS)) if self.tiles else ""
        return _("New deck"), self._incoming.name, count

    def help(self) -> list[Row]:
        about = [
            _(
                "Check that each picture shows the card named under it. A question mark means that "
                "its file's name left room for doubt."
            ),
            _("Where a card has no picture, ours stands in. Pictures that are not used come last."),
        ]
        return page_help(
            about,
            {
                "a": _("Add the deck as it is shown, and use it."),
                "enter": _("Say which card this picture is. The two cards change pictures."),
                "tab": _("Take the next of several pictures for this card."),
                "x": _("Leave this picture out."),
                "r": _("Turn this picture a quarter, if it does not stand upright."),
                "t": _("Turn all that lay as this one did, in the same way."),
                "b": _("This picture is the back of the cards."),
                "o": _("Give the order of pictures that have only numbers."),
                "k": _("In a deck with no Kings, make the Knights kings, or else the Princes."),
                "n": _("Rename the deck."),
            },
        )

    def status(self) -> Row:
        if self._busy:
            return Row(self._busy, "dim")
        matches, (card, file, _image, doubted) = self._incoming.matches, self.tile
        if not file:
            return Row(_("There is no picture for this. Ours stands in."), "dim")
        if file in matches.skipped:
            return Row(dotted(file, deck_words.reason(matches.skipped[file])), "dim")
        others = len(matches.claims[card or ""]) - 1
        more = ngettext("{count} other picture", "{count} other pictures", others).format(count=others)
        return Row(
            dotted(file, more * bool(others)),
            "accent" if doubted else "dim",
            right=_("Is this right?") * doubted,
        )

    def buttons(self) -> list[Action]:
        if self._busy:
            return []
        buttons = [Action("a", _("Add the deck"), self._add)]
        if (file := self.tile.file) and file not in self._incoming.faults:
            buttons.append(Action("enter", _("Another card"), partial(self._ask_card, file)))
            if self.tile.card:
                buttons.append(Action("x", _("Leave out"), partial(self._place, {file: None})))
        if len(claims := self._incoming.matches.claims.get(self.tile.card or "", ())) > 1:
            buttons.append(Action("tab", _("Next picture"), partial(self._next_claim, sorted(claims))))
        return buttons

    def keys(self) -> list[Action]:
        if self._busy:
            return []
        keys = [Action("n", _("Rename"), self._ask_name)]
        if self._kinds & {"order", "not-tarot"} or self._incoming.answers.order:
            keys.append(Action("o", _("Order"), self._ask_order))
        if "knight" in self._kinds:
            keys.append(Action("k", _("Knights"), self._swap_knights))
        if (file := self.tile.file) and file not in self._incoming.faults:
            keys += [
                Action("r", _("Rotate"), partial(self._turn, file)),
                Action("t", None, partial(self._turn_like, file)),
                Action("b", None, partial(self._place, {file: BACK})),
            ]
        return keys

    def update(self) -> None:
        super().update()
        grid = self._grid
        row = self.cursor // grid.columns
        self._top = clamp(self._top, row - grid.rows + 1, row)
        if self.tiles:
            self._sheet.show(draw_sheet, tuple(self.tiles), self.cursor, self._top, self._go_to)
        else:
            self._sheet.show(_paint_count, len(self._incoming.previews))

    @property
    def _grid(self) -> Grid:
        return grid_in(Region(0, 0, self.app.size.width, self.app.size.height - 4))

    def action_move(self, across: int, down: int) -> None:
        self._go_to(self.cursor + across + down * self._grid.columns)

    def action_leaf(self, pages: int) -> None:
        self.action_move(0, pages * self._grid.rows)

    def on_mouse_scroll_down(self, _event: events.MouseScrollDown) -> None:
        self.action_move(0, 1)

    def on_mouse_scroll_up(self, _event: events.MouseScrollUp) -> None:
        self.action_move(0, -1)

    def action_back(self) -> None:
        def answered(key: str | None) -> None:
            if key:
                self.dismiss()

        if not self.tiles:
            super().action_back()
        elif self.on_top and not self._busy:  # A deck that is being written is finished first.
            title, text = (
                _("Leave without adding the deck?"),
                _("Any corrections that you made will be lost."),
            )
            self.app.push_screen(Dialog(title, text, {"y": _("Leave it")}, _("Keep looking")), answered)

    def _go_to(self, at: int) -> None:
        self.cursor = clamp(at, 0, max(len(self.tiles) - 1, 0))
        self.redraw()

    # Reading and adding

    def on_mount(self) -> None:
        self._read()

    @work
    async def _read(self) -> None:
        ticking = self.set_interval(0.2, self.redraw)
        await self.off_screen(
            "deck", partial(self._incoming.decode, spare=True, wanted=lambda: self.is_attached)
        )
        ticking.stop()
        self._busy = ""
        self._list()
        self._go_to(next((at for at, tile in enumerate(self.tiles) if tile.doubted), 0))
        if self.on_top:
            self._explain()

    def _explain(self) -> None:
        """What the sheet alone would not make plain: open questions, and files that are not used."""
        matches, faults = self._incoming.matches, self._incoming.faults
        # With enough of them to fill the deck, pictures with unknown names are probably the missing cards.
        missing = [card for card in CARDS if card not in matches.files]
        strays = [file for file, why in matches.skipped.items() if why == "unnamed"]
        if matches.doubts or not 0 < len(missing) <= len(strays):
            strays = []
        lines = [
            deck_words.left_out(file, why)
            for file, why in matches.skipped.items()
            if file in faults or file in strays
        ]
        lines[4:] = ["…"] * (len(lines) > 4)
        if strays:
            lines.append(deck_words.missing(missing))
            self._go_to([tile.file for tile in self.tiles].index(strays[0]))
        if matches.doubts:
            questions = [deck_words.question(doubt, matches) for doubt in matches.doubts[:4]]
            advice = _(
                "The likeliest matches are shown, each with a question mark. Correct any that is wrong."
            )
            lines = [*questions, advice, *[""] * bool(lines), *lines]
        title = _("The names leave room for doubt") if matches.doubts else _("Some pictures cannot be used")
        if lines:
            self.app.push_screen(Dialog(title, "\n".join(lines), close=_("Look")))

    def _list(self) -> None:
        matches = self._incoming.matches
        doubted = {file for doubt in matches.doubts if doubt.kind != "not-tarot" for file in doubt.files}
        doubted = {*doubted, *matches.inferred} - {*self._incoming.answers.placed, *matches.skipped}
        files = matches.files
        pairs = [*((card, files.get(card)) for card in (*CARDS, BACK)), *((None, f) for f in matches.skipped)]
        previews = self._incoming.previews
        self.tiles = [Tile(card, file, previews.get(file or ""), file in doubted) for card, file in pairs]
        self._go_to(self.cursor)

    def _add(self) -> None:
        if objection := self._incoming.objection(self._incoming.name):
            self._ask_name(objection, then=self._add)
        else:
            self._busy = _("Adding the deck…")
            self._write()

    @work
    async def _write(self) -> None:
        def add() -> Deck:
            decks.use(deck := self._incoming.add())
            return deck

        title = _("The deck was not added")
        try:
            deck = await self.off_screen("deck", add)
        except Refused as refused:
            self.app.push_screen(Dialog(title, str(refused)))
        except Problem as problem:
            self.complain(title, problem)
        else:
            while not self.on_top:  # Help, or the notice that the window is too small.
                await asyncio.sleep(0.1)
            self._added(deck)
            self.dismiss()
        self._busy = ""
        self._list()

    # Correcting

    def _answer(self, **answers: object) -> None:
        self._incoming.answer(**answers)
        self._list()

    def _place(self, files: dict[str, str | None]) -> None:
        """What was placed by hand on those cards before gives way."""
        placed, cards = self._incoming.answers.placed, {*files.values()} - {None}
        self._answer(placed={file: card for file, card in placed.items() if card not in cards} | files)

    def _next_claim(self, claims: list[str]) -> None:
        self._place({claims[(claims.index(self.tile.file or "") + 1) % len(claims)]: self.tile.card})

    def _turn(self, file: str) -> None:
        self._incoming.turn(file)
        self._list()
        self.tell(_("Once it is upright, t turns all that lay as it did."))

    def _turn_like(self, file: str) -> None:
        self._incoming.turn_like(file)
        self._list()

    def _ask_card(self, file: str) -> None:
        old = self.tile.card

        def take(face: Face) -> None:
            other = self._incoming.matches.files.get(face.card)
            self._place({other: old, file: face.card} if other and old else {file: face.card})
            self._go_to(CARDS.index(face.card))

        title = _("Which card is {file}?").format(file=file.rpartition("/")[2])
        self.app.push_screen(Browser(title, reversals=False, take=take))

    def _ask_order(self) -> None:
        def check(typed: str) -> str | None:
            return None if deck_words.order_of(typed) else deck_words.bad_order()

        def given(typed: str | None) -> None:
            if typed:
                self._answer(order=deck_words.order_of(typed))

        text = _("From the lowest number up. If the Fool comes after the World, name him after the majors.")
        now = deck_words.usual_order(self._incoming.answers.order or GROUPS)
        self.app.push_screen(Ask(_("The order of the pictures"), text, now, check, keep=True), given)

    def _swap_knights(self) -> None:
        kings = self._incoming.answers.knight == "knight"
        self._answer(knight="king" if kings else "knight")
        self.tell(_("The Knights are our kings.") if kings else _("The Knights are our knights."))

    def _ask_name(self, why: str = "", then: Callable[[], object] = lambda: None) -> None:
        def given(typed: str | None) -> None:
            if typed:
                self._incoming.name = tidy(typed)
                then()

        text = why or _("What to call this deck.")
        self.app.push_screen(Ask(_("Rename"), text, self._incoming.name, self._incoming.objection), given)


def _paint_count(canvas: Canvas, count: int) -> None:
    canvas.notice(ngettext("{count} picture", "{count} pictures", count).format(count=count))
