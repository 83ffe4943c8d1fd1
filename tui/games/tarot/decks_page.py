"""The decks: which one is in use, adding one, and removing one."""

import os
from functools import partial
from pathlib import Path

from textual import work
from textual.binding import Binding
from textual.geometry import Region
from textual.widget import Widget

from rules.tarot.deck import CARDS
from saves import decks
from saves.decks import Deck
from saves.problem import Problem
from tui.games.tarot import _, card_names, deck_manifest, deck_words, pictures
from tui.games.tarot.cards import LARGE
from tui.games.tarot.deck_placing import Answers
from tui.games.tarot.deck_source import Refused
from tui.games.tarot.typed_paths import path_of
from tui.live.keys import Action
from tui.paint.canvas import Canvas, Photo
from tui.paint.photos import draw_photo
from tui.screens.dialogs import Ask, Dialog
from tui.screens.page import Page
from tui.text.common_help import page_help
from tui.text.layout import Row, clip, wrap
from tui.widgets.canvas_view import CanvasView
from tui.widgets.menu import Item, Menu

_SAMPLES = ("star", "fool", "queen-of-cups")


class DecksPage(Page):
    def __init__(self) -> None:
        super().__init__(classes="sideways")
        self.menu, self._preview = Menu(), CanvasView("violet")
        self._load()

    def _load(self) -> None:
        self._stored, self._chosen = {deck.folder.name: deck for deck in decks.stored()}, decks.chosen()
        self._elsewhere = deck_manifest.not_yet_added()

    def body(self) -> list[Widget]:
        return [self.menu, self._preview]

    def headline(self) -> tuple[str, str, str]:
        return _("Tarot decks"), "", ""

    def help(self) -> list[Row]:
        about = [
            _(
                "Read with the pictures of your own deck. Add a folder or a zip that has a picture of "
                "each card, in a file named for it."
            ),
            _(
                "The pictures are copied, and your files stay as they are. Readings do not depend on a "
                "deck, so any can be removed."
            ),
        ]
        return page_help(
            about, {"enter": _("Use this deck."), "a": _("Add a deck."), "d": _("Remove this deck.")}
        )

    def label(self, binding: Binding) -> str | None:
        return (
            _("Use")
            if binding.action == "select" and self.menu.current.name != "add"
            else super().label(binding)
        )

    def on_mount(self) -> None:
        self.update()
        self._pick(self._chosen)

    def keys(self) -> list[Action]:
        deck = self._stored.get(self.menu.current.name)
        remove = [Action("d", _("Remove"), partial(self._ask_to_remove, deck))] if deck else []
        return [Action("a", _("Add a deck"), self._ask_for_path), *remove]

    def update(self) -> None:
        def item(key: str, name: str, deck: Deck | None, size: str, about: str) -> Item:
            return Item(
                key, name, _("in use") if deck == self._chosen else size, about, partial(self._use, deck)
            )

        elsewhere = _("Installed by another program. Enter shows its pictures, and copies them here.")
        self.menu.items = [
            item("ours", _("Paizhuo's own"), None, card_names.how_many(len(CARDS)), ""),
            *(
                item(key, deck.name, deck, deck_words.size(deck), deck.credit)
                for key, deck in self._stored.items()
            ),
            *(
                Item(
                    f"elsewhere-{at}", each.name, _("not added"), elsewhere, partial(self._open, each.folder)
                )
                for at, each in enumerate(self._elsewhere)
            ),
            Item(),
            Item("add", _("Add a deck"), "", _("From a folder or a zip of pictures."), self._ask_for_path),
        ]
        super().update()
        current = self.menu.current
        self._preview.show(_paint, self._stored.get(current.name), current.name == "ours", current.about)

    def _use(self, deck: Deck | None) -> None:
        try:
            decks.use(deck)
        except Problem as problem:
            self.complain(_("The deck cannot be chosen"), problem)
        self._changed()

    def _changed(self) -> None:
        self._load()
        self.room.repaint()
        self.redraw()

    def _ask_to_remove(self, deck: Deck) -> None:
        def answered(key: str | None) -> None:
            if key:
                try:
                    decks.remove(deck)
                except Problem as problem:
                    self.complain(_("The deck cannot be removed"), problem)
                self._changed()

        title = _("Remove “{name}”?").format(name=deck.name)
        text = _("Only Paizhuo's copy goes. Your readings stay, and so do the files that it came from.")
        self.app.push_screen(Dialog(title, text, {"y": _("Remove")}), answered)

    def _ask_for_path(self) -> None:
        def check(typed: str) -> str | None:
            return (
                None
                if typed.strip() and os.path.lexists(path_of(typed))
                else _("There is no such folder or file.")
            )

        def given(typed: str | None) -> None:
            if typed:
                self._open(path_of(typed))

        text = _("Type the path of a folder or a zip of pictures, or drag it here.")
        self.app.push_screen(Ask(_("Add a deck"), text, check=check), given)

    @work(exclusive=True)
    async def _open(self, path: Path) -> None:
        from tui.games.tarot.deck_import import DeckImport
        from tui.games.tarot.deck_sheet import ContactSheet

        self.tell(_("Reading the pictures…"))
        try:
            incoming = await self.off_screen("deck", partial(DeckImport, path, Answers()))
        except Refused as refused:
            self.app.push_screen(Dialog(_("The deck was not added"), str(refused)))
        else:
            self.app.push_screen(ContactSheet(incoming, self._added), lambda _nothing: incoming.close())
        self.notice = None

    def _pick(self, deck: Deck | None) -> None:
        self.menu.highlighted = self.menu.get_option_index(deck.folder.name if deck else "ours")

    def _added(self, deck: Deck) -> None:
        self._changed()
        self.update()
        self._pick(deck)
        self.tell(_("“{name}” is added, and in use.").format(name=deck.name))


def _paint(canvas: Canvas, deck: Deck | None, ours: bool, about: str) -> None:
    """A few of a deck's cards, over what there is to say about it."""
    cards = [*dict.fromkeys(card for card in (*_SAMPLES, *CARDS) if ours or (deck and card in deck.pictures))]
    cards = [] if canvas.look.plain else cards[: min(max((canvas.width - 2) // (LARGE.width + 2), 1), 3)]
    high = LARGE.height + 1 if cards else 0
    lines, room = [*wrap(about, canvas.width - 4)], max(canvas.height - high, 1)
    lines[room - 1 :] = [clip(" ".join(lines[room - 1 :]), canvas.width - 4)] * (len(lines) >= room)
    top, left = (
        max(canvas.height - high - len(lines), 0) // 2,
        (canvas.width - len(cards) * (LARGE.width + 2)) // 2 + 1,
    )
    for at, card in enumerate(cards):
        x = left + at * (LARGE.width + 2)
        if deck and (file := deck.picture(card)):
            draw_photo(canvas, Region(x, top, *LARGE), Photo(file))
        else:
            canvas.pixels(x, top, pictures.picture(card))
    for y, line in enumerate(lines, top + high):
        canvas.centre(canvas.width // 2, y, line, canvas.tones.dim)
