"""The lobby's way to friends: invite them to a new or a saved table, or join theirs."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from textual import work
from textual.geometry import Region
from textual.widget import Widget

from rules.game import HUMAN, Player
from rules.refusal import Refusal
from rules.tuples import neighbour
from saves.problem import Problem
from saves.saved_game import SavedGame
from saves.store import Entry
from tui.live.handle import SeatHandle
from tui.net.addresses import EVERYWHERE
from tui.net.client import CannotJoin, Link, join
from tui.net.hosting import Plan, host
from tui.paint.canvas import Canvas
from tui.paint.cards import draw_card, fan
from tui.paint.felt import Thumbnail
from tui.screens.dialogs import Ask, Dialog
from tui.screens.form import Form
from tui.screens.page import Page
from tui.text import messages
from tui.text.common_help import page_help
from tui.text.language import _
from tui.text.layout import Row, clip, heading, lay_out
from tui.widgets.canvas_view import CanvasView
from tui.widgets.menu import Item, Menu

# The turn clocks on offer, in seconds.
CLOCKS = (0, 15, 30, 60, 120)
MOST_SAVES = 200


class InvitationForm(Form):
    """The usual form, with a seat for a friend wherever there can be one."""

    def __init__(self, game: str, invite: Callable[[SavedGame], object]) -> None:
        super().__init__(game)
        seats = max(len(self.order.players), min(3, self.order.game.seats[-1]))
        self.order.players, self._invite = (Player(HUMAN),) * seats, invite

    def headline(self) -> tuple[str, str, str]:
        return super().headline()[0], _("Invite friends"), ""

    def items(self) -> list[Item]:
        return [item for item in super().items() if item.name != "daily"]

    def person_words(self, seat: int) -> tuple[str, str]:
        first = [player.human for player in self.order.players].index(True) + 1
        return (
            (_("You"), _("Enter gives you a name."))
            if seat == first
            else (_("A friend"), _("For a guest. A bot plays it if nobody comes."))
        )

    def start(self, saved: SavedGame) -> None:
        self._invite(saved)


class FriendsPage(Page):
    def __init__(self, reopen: str | None) -> None:
        super().__init__(classes="sideways")
        self._reopen = reopen
        self.menu, self._side = Menu(), CanvasView("red")
        self._clock, self._busy = 0, False
        self._saves: list[Entry] = []

    def body(self) -> list[Widget]:
        return [self.menu, self._side]

    def headline(self) -> tuple[str, str, str]:
        return _("Friends"), "", ""

    def status(self) -> Row:
        return Row(_("Opening the door…") if self._busy else "", "accent")

    def help(self) -> list[Row]:
        about = [
            _(
                "Friends scan the code with a phone, open the link in a browser, or paste the ssh command "
                "into a terminal."
            ),
            _("They install nothing, and each sees their own cards in their own language."),
            _(
                "For friends who are far away, see “paizhuo host --help”: a tunnel can give the room a "
                "public address."
            ),
        ]
        return page_help(about, {"↑ ↓": _("Choose"), "← →": _("Change")})

    def update(self) -> None:
        self.menu.items = self._items()
        item = self.menu.current
        game = self.profile.games.get(item.name)
        self._side.cloth = game.cloth if game else "red"
        self._side.show(
            _paint_side, [heading(item.label), Row(item.about)], game and game.plugin().thumbnail()
        )
        super().update()

    def on_mount(self) -> None:
        if self._reopen:
            self._sit_down(partial(host, self.profile.games, Plan(self._reopen, {})))

    def on_screen_resume(self) -> None:
        self._list_saves()

    @work(exclusive=True, group="listing")
    async def _list_saves(self) -> None:
        try:
            listed = await self.off_screen("listing", self.profile.store.entries)
        except Problem as problem:
            self.tell(messages.trouble(problem), bad=True)
        else:
            self._saves = [entry for entry in listed if not entry.damage][:MOST_SAVES]

    def _items(self) -> list[Item]:
        games = self.profile.games
        seconds = _("{count} s").format(count=self._clock) if self._clock else _("Off")
        return [
            Item(
                "join", _("Join a table"), "", _("Paste the link that a friend has sent you."), self._ask_link
            ),
            Item(),
            Item(
                "clock",
                _("Turn clock"),
                seconds,
                _("When it runs out, the table folds or stands for the player."),
                step=self._step_clock,
            ),
            Item(),
            Item(label=_("Invite to a new table")),
            *(
                Item(name, _(game.title), self._part(name), _(game.about), partial(self._new_table, name))
                for name, game in games.items()
            ),
            *([Item(), Item(label=_("Invite to a saved table"))] if self._saves else []),
            *(
                Item(
                    f"save-{entry.id}",
                    clip(entry.name, 36),
                    "",
                    f"{games.title(entry.game)} · {games.standing(entry)}",
                    partial(self._invite, entry.id),
                )
                for entry in self._saves
            ),
        ]

    def _part(self, game: str) -> str:
        return _("to play") if self.profile.games.plugin(game).game.seats[-1] > 1 else _("to watch")

    def _step_clock(self, by: int) -> None:
        self._clock = neighbour(CLOCKS, self._clock, by)

    def _new_table(self, game: str) -> None:
        # A dialog answers to whoever opened it, and by then the form has gone.
        self.app.push_screen(InvitationForm(game, partial(self.call_later, self._invite)))

    def _invite(self, table: SavedGame | str) -> None:
        """The host must choose: a room is never opened to the network unasked."""

        def answered(key: str | None) -> None:
            if key:
                listen = EVERYWHERE if key == "n" else "127.0.0.1"
                asked = {"listen": listen, "clock": self._clock, "public_url": ""}
                self._sit_down(partial(host, self.profile.games, Plan(table, asked)))

        text = _(
            "For phones and computers on the same Wi-Fi, choose this network. They need the link to come in."
        )
        places = {"n": _("This network"), "c": _("This computer only")}
        self.app.push_screen(Dialog(_("Where are your friends?"), text, places), answered)

    def _ask_link(self) -> None:
        def check(text: str) -> str | None:
            return messages.refused(link) if isinstance(link := Link.of(text), Refusal) else None

        def answered(text: str | None) -> None:
            if text:
                self._sit_down(partial(join, self.profile.games, text, patient=True))

        self.app.push_screen(
            Ask(_("Join a table"), _("Paste the link that a friend has sent you."), "", check), answered
        )

    def _sit_down(self, enter: Callable[[], Awaitable[SeatHandle[Any]]]) -> None:
        if not self._busy:
            self._busy = True
            self._enter(enter)

    @work(group="entering")
    async def _enter(self, enter: Callable[[], Awaitable[SeatHandle[Any]]]) -> None:
        self.redraw()
        try:
            handle = await enter()
            while self in self.app.screen_stack:  # The table then leads back to where this page was opened.
                self.app.pop_screen()
            self.room.join([handle])
        except CannotJoin as failure:
            self.app.push_screen(Dialog(_("The door did not open"), str(failure)))
        self._busy = False
        self.redraw()


def _paint_side(canvas: Canvas, rows: list[Row], thumbnail: Thumbnail | None) -> None:
    area = canvas.area.shrink((1, 2, 1, 2))
    canvas.rows(area, lay_out(rows, area.width))
    large = canvas.width > 46 and canvas.height > 26
    height = 14 if large else 7
    picture = Region(area.x, max((canvas.height - height) // 2, 7), area.width, height)
    if thumbnail:
        (thumbnail.large if large else thumbnail.small)(canvas, picture)
    else:
        for place, card in zip(fan(3, picture), (None, "Ah", None), strict=True):
            draw_card(canvas, place, card)
