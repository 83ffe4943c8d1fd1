"""The waiting room: who is at the table, the way in, and all that the host can do."""

from collections.abc import Callable
from functools import partial
from typing import Any

from textual import work
from textual.binding import Binding
from textual.containers import Horizontal
from textual.geometry import Region
from textual.widget import Widget

from rules.game import Seat
from rules.tuples import neighbour
from tui.live import company as c
from tui.live import company_words
from tui.live.sitting import Sitting
from tui.paint.canvas import Canvas
from tui.paint.qr import draw_qr
from tui.screens.dialogs import Ask, Dialog
from tui.screens.page import Page
from tui.text.common_help import page_help
from tui.text.language import LANGUAGES, N_, _, language
from tui.text.layout import Row, clip, dotted, lay_out
from tui.widgets.canvas_view import CanvasView
from tui.widgets.menu import Item, Menu
from tui.widgets.prose import Prose


class CompanyPage(Page):
    BINDINGS = [
        Binding("t", "talk", N_("Chat"), id="chat"),
        Binding("c", "copy", N_("Copy link"), id="copy"),
        Binding("y", "back", show=False),
    ]

    def __init__(self, sitting: Sitting[Any], talk: Callable[[], object]) -> None:
        super().__init__()
        self.sitting, self._talk, self._for_watchers = sitting, talk, False
        self.menu, self._links = Menu(), Prose(id="links", margins=(2, 1))
        self._side = CanvasView(self.profile.games[sitting.info.game].cloth)

    @property
    def company(self) -> c.Company:
        assert self.sitting.company
        return self.sitting.company

    def body(self) -> list[Widget]:
        return [Horizontal(self.menu, self._side, classes="sideways"), self._links]

    def headline(self) -> tuple[str, str, str]:
        info, watching = self.sitting.info, company_words.watchers(self.company)
        return self.profile.games.title(info.game), dotted(_("The room"), info.name), watching

    def status(self) -> Row:
        """The game goes on behind this page, so a turn and its clock show here too."""
        sitting, now = self.sitting, self.sitting.update()
        room = company_words.status(now, self.company, sitting.seating.brief(24))
        playing = now.version and not sitting.plugin.is_between_hands(now.legal) and len(now.info.players) > 1
        if now.legal and playing:
            row = Row(_("It is your turn. Escape goes to the table."), "accent")
        elif room and (room.tone == "bad" or not self.menu.highlighted):
            row = room
        else:
            row = Row(self.menu.current.about, "dim")
        said = None if row.tone != "dim" or self.menu.highlighted else sitting.said
        return (sitting.notice or said or row)._replace(right=sitting.clock)

    def on_mount(self) -> None:
        self.set_interval(0.5, lambda: self.redraw() if self.sitting.clock else None)

    def label(self, binding: Binding) -> str | None:
        if binding.action == "select":
            return _("OK") if self.menu.current.run else None
        return _("To the table") if binding.id == "back" else super().label(binding)

    def help(self) -> list[Row]:
        about = [
            _(
                "Friends scan the code with a phone, open the link in a browser, or paste the ssh command "
                "into a terminal."
            ),
            _(
                "A hand starts when all who are here are ready. A bot plays any seat that is still empty, "
                "until someone comes."
            ),
            _(
                "If the host's computer stops, the host opens the save as a room again, and everyone is "
                "back in the same hand."
            ),
            company_words.terms(self.sitting.update()),
        ]
        if invitation := self.company.invitation:
            about.append(
                _("The SSH key's fingerprint is {fingerprint}").format(fingerprint=invitation.fingerprint)
            )
        return page_help(about, {"t": _("Chat"), "c": _("Copy link")})

    def update(self) -> None:
        self.menu.items = self._items()
        title, address = self._address()
        links = [Row(address.url, lead=title), Row(address.ssh, lead=" ")] if address else []
        self._links.rows = [*links, Row(self._caution(), "dim")]
        self._side.show(self._paint_side, address.url if address and self.company.invitation else "")
        super().update()

    def act(self, run: Callable[[], object], at: float, key: str = "") -> None:
        self.sitting.notice = None
        super().act(run, at)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "copy" or self._address()[1] is not None

    def action_talk(self) -> None:
        self._talk()

    def action_copy(self) -> None:
        if address := self._address()[1]:
            self.app.copy_to_clipboard(address.url)
            self.tell(_("Copied, if this terminal allows it. You can also drag over the link."))

    # The way in

    def _address(self) -> tuple[str, c.Address | None]:
        if not (invitation := self.company.invitation):
            return _("Your way back"), self.company.rejoin
        if invitation.given_back:
            seat, address = invitation.given_back
            return _("Only for {name}").format(name=clip(self.sitting.seating.name(seat), 8)), address
        return (_("To watch"), invitation.watch) if self._shows_watching else (_("To play"), invitation.play)

    @property
    def _shows_watching(self) -> bool:
        """At a table for one, all that a friend can do is watch."""
        return self._for_watchers or len(self.sitting.info.players) == 1

    def _caution(self) -> str:
        if not (invitation := self.company.invitation):
            return company_words.terms(self.sitting.update())
        return company_words.reach(invitation)

    def _paint_side(self, canvas: Canvas, url: str) -> None:
        if not url:
            thumbnail = self.sitting.plugin.thumbnail()
            paint, rows = (thumbnail.large, 14) if canvas.width > 46 else (thumbnail.small, 7)
            paint(canvas, Region(1, (canvas.height - rows) // 2, canvas.width - 2, rows))
        elif not draw_qr(canvas, url):
            area = canvas.area.shrink((2, 2, 0, 2))
            canvas.rows(
                area,
                lay_out([Row(_("A QR code needs a larger window, and ASCII only to be off."))], area.width),
            )

    # The menu

    def _items(self) -> list[Item]:
        sitting, company = self.sitting, self.company
        me = sitting.seating.viewer
        if sitting.plugin.ready_move in sitting.update().legal:
            first = Item(
                "go",
                _("I am ready"),
                about=_("The hand starts when all who are here are ready."),
                run=self._be_ready,
            )
        else:
            first = Item("go", _("To the table"), run=self.action_back)
        own = [
            Item(
                "name",
                _("Your name"),
                company.name_at(me, sitting.info.players) if me else "",
                _("What the others call you."),
                self._ask_name,
            )
        ]
        if self.profile.is_guest:
            own.append(Item("language", _("Language"), LANGUAGES[language()], step=self._step_language))
        seats = [self._seat_item(seat) for seat in range(1, len(company.seats) + 1)]
        return [first, Item(), *seats, Item(), *own, *(self._host_items() if company.invitation else ())]

    def _seat_item(self, seat: Seat) -> Item:
        company, state = self.company, self.company.seats[seat - 1]
        name = clip(company_words.guest_name(company, self.sitting.seating, seat), 16)
        name = "" if state in ("empty", "vacant") else name
        who = (
            _("host") if seat == company.host_seat else _("you") if seat in self.sitting.seating.here else ""
        )
        value = dotted(who, company_words.presence(state))
        if (
            not company.invitation
            or seat == company.host_seat
            or state == "vacant"
            or (state == "empty" and not self.sitting.plugin.stand_in)
        ):
            return Item(f"seat-{seat}", f"  {seat} {name}", value)
        about = (
            _("Enter has a bot play it until someone comes.")
            if state == "empty"
            else _("Enter removes this player, or gives their seat back.")
        )
        return Item(
            f"seat-{seat}",
            f"{seat} {name}",
            value,
            about if state != "bot" else "",
            partial(self._about_seat, seat),
        )

    def _host_items(self) -> list[Item]:
        def switch(what: c.Switchable, label: str, about: str) -> Item:
            on = getattr(self.company, what)
            return Item(
                what,
                label,
                _("On") if on else _("Off"),
                about,
                step=lambda _by: self._ask(c.Switch(what, not on)),
            )

        plugin, several = self.sitting.plugin, len(self.company.seats) > 1
        shown = _("to watch") if self._shows_watching else _("to play")
        items = [
            several
            and Item(
                "invitation",
                _("Invitation"),
                shown,
                _("Those who watch take no seat, and see no one's cards."),
                step=self._step_invitation,
            ),
            several
            and switch(
                "locked",
                _("Lock the table"),
                _("Nobody new can take a seat. Those who have one can come back."),
            ),
            plugin.coach and switch("coach", _("Allow the coach"), _("For everyone, or for nobody.")),
            plugin.privacy and switch("sharing", plugin.privacy.label(), _("Your notes are never shared.")),
            several
            and Item(
                "move-on",
                _("Move on"),
                "",
                _("Moves for a player who is away. Between hands, deals now."),
                self._move_on,
            ),
            Item(
                "renew",
                _("Renew the invitation"),
                "",
                _("The old links stop working. Players keep their seats."),
                self._renew,
            ),
        ]
        return [item for item in items if isinstance(item, Item)]

    def _be_ready(self) -> None:
        if move := self.sitting.plugin.ready_move:
            self.sitting.play(move)

    def _renew(self) -> None:
        def answered(key: str | None) -> None:
            if key:
                self._ask(c.Renew(), _("There are new links now."))

        question = _("Renew the invitation"), self.menu.current.about, {"y": _("Yes")}
        self.app.push_screen(Dialog(*question), answered)

    def _move_on(self) -> None:
        self._ask(c.MoveOn(), then=self.action_back)

    def _step_invitation(self, _by: int) -> None:
        self._for_watchers = not self._for_watchers

    def _step_language(self, by: int) -> None:
        self.profile.choose("language", neighbour(list(LANGUAGES), language(), by))
        self.sitting.retell()

    def _ask_name(self) -> None:
        def answered(name: str | None) -> None:
            if name is not None:
                self._ask(c.Rename(name))

        self.app.push_screen(
            Ask(_("Your name"), _("What the others call you."), self.menu.current.value), answered
        )

    def _about_seat(self, seat: Seat) -> None:
        def answered(key: str | None) -> None:
            if key:
                self._ask(c.ForSeat("give-back" if key == "g" else "remove", seat))

        if (state := self.company.seats[seat - 1]) in ("empty", "bot"):
            self._ask(c.ForSeat("bot" if state == "empty" else "remove", seat))
            return
        text = _(
            "Removing a player empties their seat and renews the invitation. If they have only lost their "
            "link, give the seat back: you are shown a new link for them alone."
        )
        choices = {"g": _("Give the seat back"), "r": _("Remove")}
        self.app.push_screen(Dialog(self.sitting.seating.name(seat), text, choices), answered)

    @work
    async def _ask(
        self, request: c.AnyRequest, done: str = "", then: Callable[[], object] = lambda: None
    ) -> None:
        if refusal := await self.sitting.ask(request):
            self.tell(self.sitting.plugin.refused(refusal), bad=True)
        else:
            self.tell(done) if done else then()
