"""The first screen."""

from collections.abc import Callable
from functools import lru_cache, partial
from importlib import import_module

from textual.geometry import Region, Size
from textual.widget import Widget

from saves.problem import Problem
from saves.store import Entry
from tui import catalogue, listing
from tui.paint.canvas import Canvas, sprite
from tui.paint.look import Cloth, Look, look_for
from tui.screens.page import Page
from tui.screens.reader import help_key, keys_at_every_table
from tui.table import Order, Table
from tui.text import messages
from tui.text.language import _, language
from tui.text.layout import Row, clip, heading, wrap
from tui.widgets.actions import Action, labelled
from tui.widgets.menu import Item, Menu
from tui.widgets.painted import Painted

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


class Lobby(Page):
    DEFAULT_CSS = "Lobby > #top { display: none; }"

    def __init__(self) -> None:
        super().__init__()
        self.menu = Menu(lambda: [item for item, _game in self._doors()])
        self._last: Entry | None = None
        self._problem: Problem | None = None

    def body(self) -> list[Widget]:
        return [Painted(self._paint, "felt")]

    def cloth(self) -> Cloth:
        return catalogue.GAMES[self._poster()].cloth

    def prompt(self) -> Row:
        if self._problem:
            return Row(messages.trouble(self._problem), "bad")
        if self.room.settings_faults:
            return Row(_("A line of the settings file was passed over. Settings says which."), "bad")
        return Row()

    def keys(self) -> list[Action]:
        return [
            *labelled(self.menu.actions(), {"up": "", "down": _("Choose"), "enter": _("Open")}),
            help_key(self, _("Paizhuo"), _help),
            Action("q", _("Quit"), self.app.exit),
        ]

    def on_mount(self) -> None:
        self._take(self._read(QUICK_READS))

    def on_screen_resume(self) -> None:
        if self.on_top:
            self._take(self._read(QUICK_READS))
            self.in_background("shelf", partial(self._read, None), self._take)

    def _read(self, most: int | None) -> list[Entry] | Problem:
        return listing.or_problem(partial(catalogue.STORE.entries, most))

    def _take(self, found: list[Entry] | Problem) -> None:
        self._problem, entries = (found, []) if isinstance(found, Problem) else (None, found)
        self._last = next((entry for entry in entries if not entry.concluded), None)

    def _doors(self) -> list[tuple[Item, str]]:
        """Each line of the menu, with the game whose poster hangs beside it."""
        last = self._last
        if last:
            about = f"{clip(last.name, 40)}\n{listing.standing(last)} · {listing.last_played(last)}"
            first = Item(_("Continue"), catalogue.title(last.game), about, partial(self.room.resume, last))
        else:
            first = Item(_("Play blackjack"), "", _("Sit down at once, with 1,000 chips."), self._play_first)
        usual = last.game if last and last.game in catalogue.GAMES else FIRST_GAME
        rows = [(first, usual), (Item(), usual), (Item(_("New game")), usual)]
        for game, (title, about, _cloth) in catalogue.GAMES.items():
            rows.append((Item(_(title), "", _(about), partial(self._open, "screens.form", game)), game))
        rows.append((Item(), usual))
        for title, about, game, module in catalogue.CORNERS:
            rows.append((Item(_(title), "", _(about), partial(self._open, f"games.{game}.{module}")), game))
        pages: list[tuple[str, str, Callable[[], object]]] = [
            (_("Saves"), _("Every game that you have going."), partial(self._open, "screens.saves")),
            (
                _("Statistics"),
                _("How each game has gone for you."),
                partial(self._open, "history.statistics", None, usual),
            ),
            (_("Settings"), _("Language, colours and speed."), partial(self._open, "screens.settings")),
        ]
        return rows + [(Item(label, "", about, run), usual) for label, about, run in pages]

    def _poster(self) -> str:
        _item, game = self._doors()[self.menu.scroll.cursor]
        return game

    def _play_first(self) -> None:
        table = Order.usual(FIRST_GAME).set_table()
        assert isinstance(table, Table)
        self.room.sit_down(table)

    def _open(self, module: str, *arguments: str | None) -> None:
        self.app.push_screen(import_module(f"tui.{module}").SCREEN(*arguments))

    def _paint(self, canvas: Canvas) -> None:
        hall = Size(MENU + 3 + 2 * TABLE.width, -(-len(catalogue.GAMES) // 2) * TABLE.height + 6)
        if canvas.width >= hall.width + 4 and canvas.height >= hall.height:
            # Each table has its own cloth, so the floor between them is the room's.
            canvas.tones = canvas.look.room
            canvas.fill(canvas.area, canvas.tones.ground)
            left, right = _middle_of(canvas, hall).split_vertical(MENU)
            paint_games = self._paint_tables
        else:
            stage = _middle_of(canvas, Size(min(canvas.width - 6, 104), min(canvas.height - 1, 30)))
            if canvas.height > stage.height + 5:
                canvas.box(stage.grow((2, 6, 2, 6)), canvas.tones.line)
            left, right = stage.split_vertical(MENU if stage.width < 90 else 36)
            paint_games = self._paint_poster
        self._paint_menu(canvas, left)
        right = right.shrink((0, 0, 0, 3))
        middle = right.x + right.width // 2
        # The name in letters is for those who cannot read the sign.
        if language() == "en" and not canvas.look.plain:
            canvas.centre(middle, right.y, _("P A I Z H U O"), canvas.tones.accent, style="bold")
        canvas.centre(middle, right.y + 1, _("A card room for the terminal"), canvas.tones.dim)
        paint_games(canvas, right.shrink((3, 0, 3, 0)))
        for y, line in enumerate(wrap(self.menu.current.about, right.width)[:3], right.bottom - 3):
            canvas.centre(middle, y, line)

    def _paint_menu(self, canvas: Canvas, area: Region) -> None:
        accent, rows = canvas.tones.accent, len(self.menu.items())
        top = area.y + max((area.height - rows - 7) // 2, 0)
        if canvas.look.plain:
            canvas.box(Region(area.x, top, MENU, 5), accent)
            canvas.centre(area.x + MENU // 2, top + 2, _("P A I Z H U O"), accent, style="bold")
        else:
            canvas.pixels(area.x, top, sprite(SIGN, {"#": accent}))
        self.menu.draw(canvas, Region(area.x, top + 7, MENU, min(rows, canvas.height - top - 7)))

    def _paint_poster(self, canvas: Canvas, area: Region) -> None:
        catalogue.part(self._poster(), "thumbnail", "paint")(canvas, area.shrink((0, 0, 1, 0)))

    def _paint_tables(self, canvas: Canvas, area: Region) -> None:
        """Every game on its own cloth, two abreast."""
        for place, (game, listed) in enumerate(catalogue.GAMES.items()):
            spot = Region(area.x + place % 2 * TABLE.width, area.y + place // 2 * TABLE.height, *TABLE)
            spot = spot.shrink((0, 1, 1, 1))
            look = look_for(self.room.settings, listed.cloth, canvas.look.no_colour)
            canvas.paste(spot.x, spot.y, _table(game, look, spot.size))
            chosen, name = game == self._poster(), f" {catalogue.title(game)} "
            canvas.box(spot, look.felt.accent if chosen else look.felt.line)
            if chosen:
                canvas.lit(spot.x + 2, spot.y, name)
            else:
                canvas.put(spot.x + 2, spot.y, name, look.felt.ink)
            canvas.on_click(spot, partial(self._open, "screens.form", game))


def _middle_of(canvas: Canvas, size: Size) -> Region:
    return Region((canvas.width - size.width) // 2, (canvas.height - size.height + 1) // 2, *size)


@lru_cache(maxsize=8)
def _table(game: str, look: Look, size: Size) -> Canvas:
    cloth = Canvas(*size, look, look.felt)
    catalogue.part(game, "thumbnail", "paint")(cloth, cloth.area.shrink((1, 2, 1, 2)))
    return cloth


def _help() -> list[Row]:
    return [
        heading(_("A card room for the terminal")),
        Row(_("Every move is saved. Leave whenever you like: Continue brings you back.")),
        Row(),
        *(Row(_(about), lead=_(title)) for title, about, _cloth in catalogue.GAMES.values()),
        Row(),
        heading(_("Keys at every table")),
        Row(_("This table's rules and keys."), lead="?"),
        *keys_at_every_table(),
    ]
