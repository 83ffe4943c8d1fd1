"""The form for a new table: which one, who sits there, and its rules."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from string import digits
from typing import ClassVar

from rules.game import HUMAN, Player
from rules.house_rules import Between, Value, allowed, read_changes, spelled
from rules.refusal import Refusal
from saves.names import bad_name, tidy
from saves.problem import Problem
from tui import catalogue
from tui.paint.canvas import Canvas
from tui.paint.look import Cloth
from tui.screens.dialogs import Ask
from tui.screens.menu_page import MenuPage
from tui.screens.reader import help_key
from tui.table import Order
from tui.text import messages
from tui.text.language import _
from tui.text.layout import Row, heading, lay_out
from tui.widgets.actions import Action
from tui.widgets.menu import Item, neighbour

# Large numbers step through round ones.
_ROUND = [digit * 10**power for power in range(7) for digit in (1, 2, 5)]


class Form(MenuPage):
    #: Whether the program shuffles, so that a seed means something.
    SEEDED: ClassVar[bool] = True

    def __init__(self, game: str) -> None:
        super().__init__()
        self.host, self.order = catalogue.host(game), Order.usual(game)
        self._table = next(iter(self.order.game.presets))
        self._appraisal: list[Row] = []

    def on_mount(self) -> None:
        self._appraise()

    def cloth(self) -> Cloth:
        return catalogue.GAMES[self.order.game.name].cloth

    def headline(self) -> tuple[str, str, str]:
        return catalogue.title(self.order.game.name), _("New game"), ""

    def more_keys(self) -> list[Action]:
        start = Action("s", _("Start") if self.menu.scroll.cursor else None, self._start)
        title = catalogue.title(self.order.game.name)
        actions = [start, help_key(self, title, partial(self.host.help, self.order.rules))]
        # A digit on a number's row starts typing it.
        rules, label = self.order.rules, self.menu.current.label
        for key in self.rule_keys():
            if self.host.rule_words(key)[0] == label and isinstance(allowed(rules, key), Between):
                actions += [Action(digit, None, partial(self._ask_rule, key, digit)) for digit in digits]
        return actions

    def rule_keys(self) -> list[str]:
        """The rules that are offered."""
        return list(self.order.rules.open_keys())

    def items(self) -> list[Item]:
        order = self.order
        items = [Item(_("Start"), run=self._start)]
        if self.host.deals:
            daily = _("The same cards for everyone today, at the usual table. A second try is practice.")
            items.append(Item(_("Deal of the day"), "", daily, self._start_daily))
        items.append(Item())
        if len(order.game.presets) > 1:
            items.append(Item(_("Table"), self.host.table_words(self._table)[0], step=self._step_table))
        if len(order.game.seats) > 1:
            items.append(Item(_("Players"), str(len(order.players)), step=self._step_seats))
        if order.game.seats[-1] > 1:
            items += [self._seat_item(index) for index in range(len(order.players))]
        items += map(self._rule_item, self.rule_keys())
        name = _("What this game is called in the list of saves.")
        seed = _(
            "The same seed deals the same cards. A table with a seed is practice, and left out of statistics."
        )
        items += [Item(), self._text_item("name", _("Name"), name, _("automatic"))]
        return [*items, self._text_item("seed", _("Seed"), seed, _("random"))] if self.SEEDED else items

    def paint_side(self, canvas: Canvas) -> None:
        area, item = canvas.area.shrink((1, 2, 1, 2)), self.menu.current
        game = self.order.game.name
        if item.about:
            rows = [heading(item.label), Row(item.about)]
        elif len(self.order.game.presets) > 1:
            title, about = self.host.table_words(self._table)
            rows = [heading(title), Row(about)]
        else:
            rows = [heading(catalogue.title(game)), Row(_(catalogue.GAMES[game].about))]
        lines = lay_out(rows, area.width)
        canvas.rows(area, lines)
        appraisal = lay_out(self._appraisal, area.width)
        canvas.rows(area.shrink((area.height - len(appraisal), 0, 0, 0)), appraisal)
        poster = area.shrink((7, 0, 4, 0))
        if poster.height >= 14 and poster.width >= 43:
            catalogue.part(game, "thumbnail", "paint")(canvas, poster)
        elif len(lines) <= 7 and len(appraisal) <= 4:
            catalogue.part(game, "thumbnail", "paint_small")(canvas, poster)

    # Tables and seats

    def _step_table(self, by: int) -> None:
        self._table = neighbour(list(self.order.game.presets), self._table, by)
        self.order.rules = self.order.game.presets[self._table]
        self._appraise()

    def _step_seats(self, by: int) -> None:
        players, opponents = self.order.players, self.host.opponents
        count = neighbour(self.order.game.seats, len(players), by)
        more = (Player(opponents[seat % len(opponents)]) for seat in range(len(players), count))
        self.order.players = (*players[:count], *more)

    def _seat_item(self, index: int) -> Item:
        player, label = self.order.players[index], _("Seat {seat}").format(seat=index + 1)
        step = partial(self._step_player, index)
        if not player.human:
            return Item(label, *self.host.player_words(player.kind), step=step)
        about = _("Someone at this keyboard. Several people can share it. Enter gives this one a name.")
        name = partial(
            self._ask, label, about, player.name, lambda text: self._seat(index, Player(HUMAN, text))
        )
        return Item(label, player.name or _("Person"), about, name, step)

    def _step_player(self, index: int, by: int) -> None:
        self._seat(
            index, Player(neighbour((HUMAN, *self.host.opponents), self.order.players[index].kind, by))
        )

    def _seat(self, index: int, player: Player) -> None:
        players = self.order.players
        self.order.players = (*players[:index], player, *players[index + 1 :])

    # Rules

    def _rule_item(self, key: str) -> Item:
        label, about = self.host.rule_words(key)
        value, values = getattr(self.order.rules, key), allowed(self.order.rules, key)
        typed = partial(self._ask_rule, key) if isinstance(values, Between) else None
        return Item(label, self.host.value_words(key, value), about, typed, partial(self._step_rule, key))

    def _step_rule(self, key: str, by: int) -> None:
        value, values = getattr(self.order.rules, key), allowed(self.order.rules, key)
        if not isinstance(values, Between):
            new: Value = neighbour(values, value, by)
        else:
            if isinstance(value, float):
                stops: list[float] = [step / 20 for step in range(21)]
            else:
                stops = [*(range(31) if values.high <= 30 else _ROUND)]
            beyond = [stop for stop in stops if values.low <= stop <= values.high and (stop - value) * by > 0]
            new = min(beyond, key=lambda stop: abs(stop - value), default=value)
        if objection := self._change({key: new}):
            self.tell(objection, bad=True)

    def _ask_rule(self, key: str, typed: str = "") -> None:
        rules = self.order.rules

        def take(text: str) -> str | None:
            changes = read_changes(rules, {key: text})
            return limits if isinstance(changes, Refusal) else self._change(changes)

        limits = _("A number in the range {range}.").format(range=spelled(allowed(rules, key)))
        self.app.push_screen(
            Ask(
                self.host.rule_words(key)[0],
                limits,
                typed or spelled(getattr(rules, key)),
                take,
                keep=bool(typed),
            )
        )

    def _change(self, changes: dict[str, Value]) -> str | None:
        rules = self.order.rules.changed(changes)
        if isinstance(rules, Refusal):
            return messages.refused(rules, self.host)
        self.order.rules = rules
        self._appraise()
        return None

    def _appraise(self) -> None:
        self._appraisal = [Row("…", "dim")] if self._appraisal else []
        work = partial(self.host.appraise, self.order.rules)
        self.in_background("appraisal", work, lambda rows: setattr(self, "_appraisal", rows))

    # Names

    def _text_item(self, field: str, title: str, about: str, unset: str) -> Item:
        def use(text: str) -> None:
            setattr(self.order, field, text or None)

        value = getattr(self.order, field) or ""
        return Item(title, value or unset, about, partial(self._ask, title, about, value, use))

    def _ask(self, title: str, about: str, value: str, use: Callable[[str], None]) -> None:
        def take(text: str) -> str | None:
            if tidy(text) and (refusal := bad_name(tidy(text))):
                return messages.refused(refusal)
            use(tidy(text))
            return None

        self.app.push_screen(Ask(title, about, value, take))

    def _start(self) -> None:
        self._sit_down(self.order)

    def _start_daily(self) -> None:
        self._sit_down(replace(Order.usual(self.order.game.name, daily=True), name=self.order.name))

    def _sit_down(self, order: Order) -> None:
        try:
            table = order.set_table()
        except Problem as problem:
            self.room.complain(_("The saves cannot be read"), problem)
            return
        if isinstance(table, Refusal):
            self.tell(messages.refused(table, self.host), bad=True)
        else:
            self.leave()
            self.room.sit_down(table)
            self.seated()

    def seated(self) -> None:
        """Called once the new table's screen is on top."""


SCREEN = Form
