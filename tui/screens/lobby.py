"""The first screen."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

from textual import work
from textual.binding import Binding
from textual.geometry import Region, Size
from textual.screen import Screen
from textual.widget import Widget

from rules.refusal import Refusal
from saves.problem import Problem
from saves.store import Entry
from tui.live.catalogue import Offering
from tui.live.order import Order
from tui.paint.canvas import Canvas, sprite
from tui.paint.look import Look
from tui.screens.opening import resume
from tui.screens.page import Page
from tui.text import listing, messages
from tui.text.common_help import table_keys
from tui.text.language import N_, _, language
from tui.text.layout import Row, clip, heading, wrap
from tui.widgets.canvas_view import CanvasView, place
from tui.widgets.menu import Item, Menu

FIRST_GAME = "blackjack"
# Saves to read before the first paint when the cache is cold. The rest follow in the background.
QUICK_READS = 3
# The menu's width, and the floor that one game takes where there is room to show them all.
MENU, TABLE = 28, Size(51, 18)

SIGN = """
    .#.#.....#............#.....
    .#.#...######.........#####.
    .#.#...#.#..#.........#.....
    .#####.######.....#########.
    .#.....#.#..#.....#.......#.
    .#.....######.....#########.
    .####...#.#.......#.......#.
    .#..#..#..#.......#########.
    .#..#.########........#.....
    .#..#.....#......###########
    #...#.....#........#..#..#..
    #...#.....#......##...#...##
"""


class Floor(NamedTuple):
    """Where things stand. In a hall there is room for every game's table, and otherwise for one picture."""

    hall: bool
    stage: Region
    menu: Region
    games: Region

    @classmethod
    def of(cls, size: Size, games: int, lines: int) -> "Floor":
        stage = Size(MENU + 3 + 2 * TABLE.width, -(-games // 2) * TABLE.height + 6)
        if not (hall := size.width >= stage.width + 4 and size.height >= stage.height):
            stage = Size(min(size.width - 6, 104), min(size.height - 1, 30))
        area = Region((size.width - stage.width) // 2, (size.height - stage.height + 1) // 2, *stage)
        left, right = area.split_vertical(MENU if hall or area.width < 90 else 36)
        top = left.y + max((left.height - lines - 7) // 2, 0) + 7
        return cls(
            hall,
            area,
            Region(left.x, top, MENU, max(min(lines, size.height - top), 0)),
            right.shrink((0, 0, 0, 3)),
        )


class Lobby(Page):
    BINDINGS = [Binding("q", "app.quit", N_("Quit"), id="quit")]

    def __init__(self) -> None:
        super().__init__()
        self.floor, self.menu = CanvasView("green"), Menu()
        self._last = self._read(QUICK_READS)

    def body(self) -> list[Widget]:
        self.title_bar.display = False
        self.floor.compose_add_child(self.menu)
        return [self.floor]

    def headline(self) -> tuple[str, str, str]:
        return _("Paizhuo"), "", ""

    def status(self) -> Row:
        if isinstance(self._last, Problem):
            return Row(messages.trouble(self._last), "bad")
        if self.profile.faults:
            return Row(_("A line of the settings file was passed over. Settings says which."), "bad")
        return Row()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "back"

    def help(self) -> list[Row]:
        return [
            heading(_("A card room for the terminal")),
            Row(_("Every move is saved. Leave whenever you like: Continue brings you back.")),
            Row(),
            *(Row(_(game.about), lead=_(game.title)) for game in self.profile.games.values()),
            Row(),
            heading(_("Keys at every table")),
            Row(_("This table's rules and keys."), lead="?"),
            *table_keys(),
        ]

    def update(self) -> None:
        games, self.menu.items = self.profile.games, self._items()
        picked = self.menu.current
        game = picked.name.removesuffix("-corner")
        game = game if game in games else self._usual_game
        floor = Floor.of(self.app.size - (0, 2), len(games), len(self.menu.items))
        # Each table of a hall has its own cloth, so the floor between them is the room's.
        self.floor.cloth = None if floor.hall else games[game].cloth
        self.floor.show(self._paint, len(self.menu.items), game, picked.about)
        look = self.room.look(games[game].cloth)
        place(self.menu, floor.menu, (look.room if floor.hall else look.felt).ground)
        super().update()

    # The save to continue

    def on_screen_resume(self) -> None:
        if self.on_top:
            self._last = self._read(QUICK_READS) if self.stack_updates else self._last
            self.call_after_refresh(self._read_all)

    @work(exclusive=True)
    async def _read_all(self) -> None:
        self._last = await self.off_screen("listing", partial(self._read, None))

    def _read(self, most: int | None) -> Entry | Problem | None:
        try:
            return self.profile.store.to_continue(most)
        except Problem as problem:
            return problem

    @property
    def _usual_game(self) -> str:
        last = self._last
        return last.game if isinstance(last, Entry) and last.game in self.profile.games else FIRST_GAME

    # The menu

    def _items(self) -> list[Item]:
        def door(name: str, label: str, about: str, screen: Callable[[], Screen[None]]) -> Item:
            return Item(name, label, "", about, partial(self._open, screen))

        games, last = self.profile.games, self._last
        if isinstance(last, Entry):
            about = f"{clip(last.name, 40)}\n{games.standing(last)} · {listing.last_played(last)}"
            first = Item("play", _("Continue"), games.title(last.game), about, partial(resume, self, last))
        else:
            first = Item(
                "play", _("Play blackjack"), "", _("Sit down at once, with 1,000 chips."), self._play_first
            )
        corners = ((f"{name}-corner", game.corner) for name, game in games.items())
        about = _("Play by phone, browser or SSH. They install nothing.")
        friends = self.room.friends
        invite = (
            [door("friends", _("Invite friends, or join"), about, partial(friends, None))] if friends else []
        )
        return [
            first,
            Item(),
            Item(label=_("New game")),
            *(door(name, _(game.title), _(game.about), partial(_form, name)) for name, game in games.items()),
            Item(),
            *invite,
            *(door(name, _(each.title), _(each.about), each.screen) for name, each in corners if each),
            door("saves", _("Saves"), _("Every game that you have going."), _saves),
            door(
                "statistics",
                _("Statistics"),
                _("How each game has gone for you."),
                partial(_statistics, self._usual_game),
            ),
            door("settings", _("Settings"), _("Language, colours and speed."), _settings),
        ]

    def _open(self, screen: Callable[[], Screen[None]]) -> None:
        self.app.push_screen(screen())

    def _play_first(self) -> None:
        saved = Order.usual(self.profile.games.plugin(FIRST_GAME).game).set_table(self.profile)
        assert not isinstance(saved, Refusal)
        self.room.sit_down(saved)

    # The room

    def _paint(self, canvas: Canvas, lines: int, game: str, about: str) -> None:
        # By the canvas's own size, for after a resize it is painted before the page has been updated.
        floor = Floor.of(canvas.area.size, len(self.profile.games), lines)
        tones, right, (x, y) = canvas.tones, floor.games, floor.menu.offset - (0, 7)
        if not floor.hall and canvas.height > floor.stage.height + 5:
            canvas.box(floor.stage.grow((2, 6, 2, 6)), tones.line)
        middle = right.x + right.width // 2
        if canvas.look.plain:
            canvas.box(Region(x, y, MENU, 5), tones.accent)
            canvas.centre(x + MENU // 2, y + 2, _("P A I Z H U O"), tones.accent, style="bold")
        else:
            canvas.pixels(x, y, sprite(SIGN, {"#": tones.accent}))
            if language() == "en":  # The name in letters is for those who cannot read the sign.
                canvas.centre(middle, right.y, _("P A I Z H U O"), tones.accent, style="bold")
        canvas.centre(middle, right.y + 1, _("A card room for the terminal"), tones.dim)
        if floor.hall:
            self._paint_tables(canvas, right.shrink((3, 0, 3, 0)), game)
        else:
            self.profile.games.plugin(game).thumbnail().large(canvas, right.shrink((3, 0, 4, 0)))
        for y, line in enumerate(wrap(about, right.width)[:3], right.bottom - 3):
            canvas.centre(middle, y, line)

    def _paint_tables(self, canvas: Canvas, area: Region, chosen: str) -> None:
        """Every game on its own cloth, two abreast."""
        for at, (game, offering) in enumerate(self.profile.games.items()):
            spot = Region(area.x + at % 2 * TABLE.width, area.y + at // 2 * TABLE.height, *TABLE).shrink(
                (0, 1, 1, 1)
            )
            look, name = self.room.look(offering.cloth), f" {_(offering.title)} "
            canvas.paste(spot.x, spot.y, _table(offering, look, spot.size))
            canvas.box(spot, look.felt.accent if game == chosen else look.felt.line)
            if game == chosen:
                canvas.lit(spot.x + 2, spot.y, name)
            else:
                canvas.put(spot.x + 2, spot.y, name, look.felt.ink)
            canvas.on_click(spot, partial(self._open, partial(_form, game)))


@lru_cache(maxsize=8)
def _table(offering: Offering, look: Look, size: Size) -> Canvas:
    cloth = Canvas(*size, look, look.felt)
    offering.plugin().thumbnail().large(cloth, cloth.area.shrink((1, 2, 1, 2)))
    return cloth


# The other pages are imported when they are opened, so that the first screen does not wait for them.


def _form(game: str) -> Page:
    from tui.screens.form import Form

    return Form(game)


def _saves() -> Page:
    from tui.screens.saves import SavesPage

    return SavesPage()


def _statistics(game: str) -> Page:
    from tui.screens.statistics import StatisticsPage

    return StatisticsPage(game=game)


def _settings() -> Page:
    from tui.screens.settings import SettingsPage

    return SettingsPage()
