"""The pages that a reader's table leads to: writing, the real deck, export, and the next reading."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from textual.binding import Binding
from textual.geometry import Region, clamp

from rules.tarot import moves as m
from rules.tarot.deck import Face
from rules.tarot.free_text import LONGEST_CLIENT, objection
from rules.tarot.view import View
from saves import clock
from saves.problem import Problem
from tui.games.tarot import _, card_names, dates, journal_index, narration, refusals, writing
from tui.games.tarot.browser import Browser
from tui.games.tarot.card_notes import OwnWords
from tui.games.tarot.card_page import CardPage
from tui.games.tarot.choices import Choices, run_chosen
from tui.games.tarot.controls import TarotControls
from tui.games.tarot.exporting import ask_and_export
from tui.games.tarot.felt import laid_out
from tui.live.keys import Action
from tui.live.sitting import Sitting
from tui.screens.dialogs import Ask, Dialog
from tui.screens.form import Form
from tui.screens.table import TableScreen
from tui.text.layout import clip, one_line
from tui.widgets.typing_ahead import OpensFields

# The keys that lead to a field, by their names in `[keys]`; and those that do with a real deck.
_FIELDS = {"ask": "q", "note": "n", "lay": "l", "client": "i", "more": "m", "export": "x"}
_REAL_DECK = {"clarify": "c", "": "enter"}


class TarotScreen(TableScreen[View], OpensFields):
    BINDINGS = [
        Binding("up", "scroll_text(-1)", show=False),
        Binding("down", "scroll_text(1)", show=False),
    ]
    controls: TarotControls

    def __init__(self, sitting: Sitting[View]) -> None:
        super().__init__(sitting)
        self.controls.desk = self if sitting.seating.here else None

    def update(self) -> None:
        self.felt.styles.width = self._beside_the_spread().x if self.controls.writing else None
        super().update()
        self.panel.display = False  # However wide the window, the cloth has all of it.

    @property
    def _close_up(self) -> bool:
        return self.controls.magnify and laid_out(self.controls.view)

    def label(self, binding: Binding) -> str | None:
        return _("Back") if binding.id == "back" and self._close_up else super().label(binding)

    def action_back(self) -> None:
        if self._close_up:
            self.controls.magnify = False
            self.redraw()
        else:
            super().action_back()

    def action_scroll_text(self, lines: int) -> None:
        self.felt.prose.scroll_relative(y=lines, animate=False, immediate=True)

    def action_scroll_log(self, pages: int) -> None:
        self.action_scroll_text(10 * pages)

    def opens_field(self, key: str) -> bool:
        """By name and not by the buttons on show, as the keys before this one may yet change those."""
        laid = self.sitting.update().view.stage == "laid"
        fields = _FIELDS | _REAL_DECK if laid or self.foot.picked is not None else _FIELDS
        own = (keys.split() for name, keys in self.profile.settings.keys if name in fields)
        return key in fields.values() or any(key in keys for keys in own)

    @property
    def pending(self) -> asyncio.Task[None] | None:
        return self.sitting.sending

    def on_screen_resume(self) -> None:
        self.controls.writing = self.controls.writing and not self.on_top
        self.controls.own_words = OwnWords() if self.controls.at_home else None

    # The reader's desk

    def write_question(self) -> None:
        self.app.push_screen(writing.question(self.sitting.handle(1)))

    def write_notes(self) -> None:
        self.controls.writing = True
        self.update()
        self.app.push_screen(writing.notes(self.sitting.handle(1), self._beside_the_spread))

    def _beside_the_spread(self) -> Region:
        size = self.app.size
        columns = clamp(size.width * 2 // 5, 32, 70)
        return Region(size.width - columns, 1, columns, size.height - 4)

    def name_client(self) -> None:
        def check(typed: str) -> str | None:
            refusal = objection(one_line(typed), LONGEST_CLIENT)
            return self.sitting.plugin.refused(refusal) if refusal else None

        def named(typed: str | None) -> None:
            if typed is not None and one_line(typed) != self.controls.view.client:
                self.controls.play(m.Client(typed))

        about = _("Whom is this reading for? → completes a name from your journal.")
        ask = Ask(_("Client"), about, self.controls.view.client, check)
        if self.controls.at_home:
            self.run_worker(self._suggest_clients(ask))
        self.app.push_screen(ask, named)

    async def _suggest_clients(self, ask: Ask) -> None:
        with suppress(Problem):
            entries = journal_index.readings(await self.off_screen("clients", self.profile.store.entries))
            ask.suggest(journal_index.clients(entries))

    def give_date(self) -> None:
        def check(typed: str) -> str | None:
            return None if len(dates.days(typed, today)) == 1 else refusals.no_date(clip(typed, 30))

        def given(typed: str | None) -> None:
            if typed:
                self.controls.play(m.Date(*dates.days(typed, today)))

        today, about = clock.now().date(), _("The day of the reading, such as 2026-12-30 or yesterday.")
        self.app.push_screen(Ask(_("Date"), about, str(self.controls.view.date or ""), check), given)

    def show_more(self, choices: Sequence[tuple[Action, str]]) -> None:
        self.app.push_screen(Choices(_("More"), "", choices), run_chosen)

    def open_card(self, face: Face) -> None:
        self.app.push_screen(CardPage(face, at_a_table=True))

    def enter_card(self, *, again: bool = False) -> None:
        """`again` is for each card after the first: the picker is there until the spread is full."""

        def lay(face: Face) -> None:
            self.controls.play_and_follow(m.Lay(face.card, "reversed" if face.reversed else None))

        view = self.sitting.update().view
        laid = {face.card for at in range(view.size) if (face := view.face_at(at))}
        left = tuple(card for card in view.rules.cards if card not in laid)
        title = _("Which card did you lay for “{place}”?").format(
            place=narration.place(view, view.unnamed or 0).name
        )
        last = journal_index.marked(view.faces[-1]) if again else ""
        after = last and narration.labelled(narration.place(view, len(view.faces) - 1).name, last)
        self.app.push_screen(Browser(title, left, reversals=view.rules.reversals, take=lay, after=after))

    def confirm_take_back(self, face: Face) -> None:
        def answered(key: str | None) -> None:
            if key:
                self.controls.play_and_follow(m.Unlay())

        title = _("Take back {card}?").format(card=card_names.face_name(face))
        text = _("It is the last card that you laid in this finished reading.")
        self.app.push_screen(Dialog(title, text, {"y": _("Take back")}), answered)

    def export(self) -> None:
        if entry := self.sitting.save and self.profile.store.entry(self.sitting.save):
            ask_and_export(self, entry)
        else:
            self.tell(_("The reading cannot be exported"), bad=True)

    def begin_another(self) -> None:
        form, app = Form("tarot", self.controls.view.rules), self.app
        self.leave_for(lambda: app.push_screen(form))
