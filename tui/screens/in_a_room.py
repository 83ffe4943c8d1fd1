"""What a table's screen has besides, in a room: the waiting room, chat, the bell, and the end of a visit."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import filterfalse
from string import ascii_lowercase
from typing import Any

from tui.live import company_words
from tui.live.company import Company, Ending, Say
from tui.live.keys import Action
from tui.live.sitting import Sitting
from tui.screens.company import CompanyPage
from tui.screens.dialogs import Band, Dialog, Field
from tui.screens.page import Page
from tui.text.language import _
from tui.text.layout import Row


class Chat(Band[None]):
    def __init__(self, sitting: Sitting[Any]) -> None:
        self._sitting, self._field = sitting, Field(placeholder=_("Type, and press Enter"))
        super().__init__(_("Chat"), "", self._field)
        self.catch_up()

    def catch_up(self) -> None:
        chat = self._sitting.company.chat[-6:] if self._sitting.company else ()
        self.text.rows = [
            self.text.rows[0],
            *(company_words.chat_row(said, self._sitting.seating.brief(24)) for said in chat),
        ]

    def buttons(self) -> Iterable[Action]:
        for number, phrase in enumerate(company_words.PHRASES, 1):
            yield Action(f"f{number}", _(phrase), partial(self.call_next, self._say, phrase))
        yield Action("escape", _("Close"), partial(self.close, None))
        yield Action("enter", None, partial(self.call_next, self._say, None))

    async def _say(self, phrase: str | None) -> None:
        text = phrase or self._field.value
        if text.strip() and (refusal := await self._sitting.ask(Say(text))):
            self.tell(Row(self._sitting.plugin.refused(refusal), "bad"))
        else:
            self.close(None)


def _farewell(company: Company) -> Dialog:
    text = company_words.ending(company.ended)
    if company.awaits_reopening:
        text += "\n" + _("This window keeps trying, and brings you back as soon as it opens.")
    return Dialog(_("The room"), text, close=_("Leave"))


class InARoom:
    def __init__(self, table: Page, sitting: Sitting[Any], leave: Callable[[], None]) -> None:
        self._table, self._sitting, self._leave = table, sitting, leave
        self._was_my_turn = self._was_ready = False
        #: Why the visit is over, as the guest has been told.
        self.ended: Ending = ""

    def keys(self) -> list[Action]:
        return [
            Action("t", _("Chat"), self._talk, "chat"),
            Action("y", _("Room"), self._show_company, "room"),
        ]

    def arrive(self) -> None:
        """The host starts at the invitation, and so does a guest who comes before the first hand."""
        sitting, now = self._sitting, self._sitting.update()
        if sitting.is_host or (not now.version and sitting.plugin.ready_move in now.legal):
            self._show_company()
        elif sitting.seating.here and (self._nameless or not now.version):
            name = [Row(_("Press y to give your name."), "dim")] if self._nameless else []
            sitting.note(Row(company_words.terms(now), "dim"), *name)

    @property
    def _nameless(self) -> bool:
        company, players = self._sitting.company, self._sitting.info.players
        return any(company and not company.name_at(seat, players) for seat in self._sitting.seating.here)

    def heard(self) -> None:
        """Called after any news from the room."""
        app, now = self._table.app, self._sitting.update()
        above = (
            app.screen_stack[app.screen_stack.index(self._table) + 1 :]
            if self._table in app.screen_stack
            else []
        )
        seats = now.company.seats if now.company else ()
        ready = any(seats[seat - 1] == "ready" for seat in self._sitting.seating.here)
        # The wait ends in a deal, or in too few being left for one. The table then says why.
        wait_ended = any(self._sitting.plugin.is_news(beat.event) or not ready for beat in now.beats)
        for screen in above:
            if isinstance(screen, CompanyPage):
                screen.redraw()
            elif isinstance(screen, Chat):
                screen.catch_up()
        if now.company and now.company.ended != self.ended:
            self.ended = now.company.ended
            for _screen in above:
                app.pop_screen()
            if self.ended:
                app.push_screen(_farewell(now.company), lambda _key: self._leave())
        elif wait_ended and self._was_ready and above and isinstance(above[-1], CompanyPage):
            above[-1].dismiss()  # Anyone else may be in the middle of pressing this page's keys.
        self._was_ready = ready

    def ring(self) -> None:
        """The bell, once, when a turn comes to someone who may be looking elsewhere."""
        sitting = self._sitting
        my_turn = (
            bool(sitting.legal)
            and not sitting.plugin.is_between_hands(sitting.legal)
            and len(sitting.seating.people) > 1
        )
        if my_turn and not self._was_my_turn:
            self._table.app.bell()
        self._was_my_turn = my_turn

    def ask_to_leave(self) -> None:
        """One Escape too many must not send everyone home, nor drop a guest out of a hand. Nor must the
        key after it, which was meant for the table: so the answer is a key that does nothing there."""
        sitting = self._sitting
        if sitting.is_host:
            title, text = (
                _("Close the room?"),
                _("Your guests are sent home. The game is saved, and you can invite them to it again."),
            )
        else:
            way_back = sitting.company and sitting.company.rejoin
            title, text = (
                _("Leave the table?"),
                _("Your seat is kept. To come back:") + f"\n{way_back.url}\n{way_back.ssh}"
                if way_back
                else "",
            )
        if self.ended or not text:
            self._leave()
        else:
            yes = next(filterfalse(self._table.foot.action_for, "qj" + ascii_lowercase))
            self._table.app.push_screen(
                Dialog(title, text, {yes: _("Yes")}), lambda key: self._leave() if key else None
            )

    def _talk(self) -> None:
        self._table.app.push_screen(Chat(self._sitting))

    def _show_company(self) -> None:
        self._table.app.push_screen(CompanyPage(self._sitting, self._talk))
