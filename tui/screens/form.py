"""The form for a new table: which one, who sits there, and its rules."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from string import digits
from typing import ClassVar

from textual import work
from textual.binding import Binding
from textual.widget import Widget

from rules.game import HUMAN, Player
from rules.house_rules import Between, Rules, Value, allowed, read_changes, spelled, takes_text
from rules.names import bad_name, tidy
from rules.refusal import Refusal
from rules.tuples import neighbour, replaced
from saves.saved_game import SavedGame
from tui.live.keys import Action
from tui.live.order import Order
from tui.live.plugin import OwnValues
from tui.paint.canvas import Canvas
from tui.screens.dialogs import Ask
from tui.screens.page import Page
from tui.text import messages
from tui.text.language import N_, _
from tui.text.layout import Row, heading, lay_out
from tui.text.notation import amount
from tui.widgets.canvas_view import CanvasView
from tui.widgets.menu import Item, Menu
from tui.widgets.typing_ahead import OpensFields

# Large numbers step through round ones.
_ROUND = [digit * 10**power for power in range(7) for digit in (1, 2, 5)]


class Form(Page, OpensFields):
    BINDINGS = [Binding("s", "start", N_("Start"), id="start")]
    #: Whether the program shuffles, so that a seed means something.
    SEEDED: ClassVar[bool] = True

    def __init__(self, game: str, rules: Rules | None = None) -> None:
        super().__init__(classes="sideways")
        self.offering, self.plugin = self.profile.games[game], self.profile.games.plugin(game)
        self.labels, self.order = self.plugin.labels, Order.usual(self.plugin.game)
        self.order.rules = rules or self.order.rules
        self.menu, self._side = Menu(), CanvasView(self.offering.cloth)
        self._preset = next(iter(self.order.game.presets))
        self._appraisal: list[Row] = []
        self._own = self.plugin.own_values

    def body(self) -> list[Widget]:
        return [self.menu, self._side]

    def headline(self) -> tuple[str, str, str]:
        return _(self.offering.title), _("New reading") if self.order.game.played_once else _("New game"), ""

    @property
    def _on_own(self) -> bool:
        return bool(self._own and self.menu.current.name == f"rule-{self._own.key}")

    def status(self) -> Row:
        return Row(self.menu.current.about if self._on_own else "", "dim")

    def help(self) -> list[Row]:
        return self.plugin.narration.help(self.order.rules)

    def label(self, binding: Binding) -> str | None:
        item = self.menu.current
        if binding.action == "select" and self._on_own:
            return _("See all")
        if binding.action == "select":
            return (_("Type") if item.step or item.value else item.label) if item.run else None
        return None if binding.id == item.name == "start" else super().label(binding)

    def keys(self) -> list[Action]:
        """A digit on a number's row starts typing it."""
        key = self.menu.current.name.removeprefix("rule-")
        typed = key in self.rule_keys() and isinstance(allowed(self.order.rules, key), Between)
        return [Action(digit, None, partial(self._ask_rule, key, digit)) for digit in digits if typed]

    def update(self) -> None:
        self.menu.items = self.items()
        item = self.menu.current
        if item.about:
            title, about = item.label, item.about
        elif len(self.order.game.presets) > 1:
            title, about = self.labels.preset(self._preset)
        else:
            title, about = _(self.offering.title), _(self.offering.about)
        rows = [heading(title), Row(about)]
        if self._own:
            self._side.show(
                _paint_own, self._own, self._appraisal if self._on_own else rows, self.order.rules
            )
        else:
            self._side.show(self._paint_side, rows, self._appraisal)
        super().update()

    def on_mount(self) -> None:
        self._appraise()

    def rule_keys(self) -> list[str]:
        """The rules that are offered."""
        return list(self.order.rules.open_keys())

    def items(self) -> list[Item]:
        order = self.order
        items = [Item("start", _("Start"), run=self.action_start)]
        if self.labels.deals:
            daily = _("The same cards for everyone today, at the usual table. A second try is practice.")
            items.append(Item("daily", _("Deal of the day"), "", daily, self._start_daily))
        items.append(Item())
        if len(order.game.presets) > 1:
            items.append(
                Item("table", _("Table"), self.labels.preset(self._preset)[0], step=self._step_table)
            )
        if len(order.game.seats) > 1:
            items.append(Item("players", _("Players"), str(len(order.players)), step=self._step_seats))
        if len(order.players) > 1 or not order.players[0].human:
            items += [self._seat_item(index) for index in range(len(order.players))]
        items += map(self._rule_item, self.rule_keys())
        name = _("What this game is called in the list of saves.")
        seed = _(
            "The same seed deals the same cards. A table with a seed is practice, and left out of statistics."
        )
        items += [Item(), self._text_item("name", _("Name"), name, _("automatic"))]
        return [*items, self._text_item("seed", _("Seed"), seed, _("random"))] if self.SEEDED else items

    def _paint_side(self, canvas: Canvas, rows: list[Row], remarks: list[Row]) -> None:
        area, thumbnail = canvas.area.shrink((1, 2, 1, 2)), self.plugin.thumbnail()
        lines = lay_out(rows, area.width)
        canvas.rows(area, lines)
        appraisal = lay_out(remarks, area.width)
        canvas.rows(area.shrink((area.height - len(appraisal), 0, 0, 0)), appraisal)
        picture = area.shrink((7, 0, 4, 0))
        if picture.height >= 14 and picture.width >= 43:
            thumbnail.large(canvas, picture)
        elif len(lines) <= 7 and len(appraisal) <= 4:
            thumbnail.small(canvas, picture)

    # Tables and seats

    def _step_table(self, by: int) -> None:
        self._preset = neighbour(list(self.order.game.presets), self._preset, by)
        self.order.rules = self.order.game.presets[self._preset]
        self._appraise()

    def _step_seats(self, by: int) -> None:
        players, opponents = self.order.players, self.labels.opponents
        count = neighbour(self.order.game.seats, len(players), by)
        more = (Player(opponents[seat % len(opponents)]) for seat in range(len(players), count))
        self.order.players = (*players[:count], *more)

    def _seat_item(self, index: int) -> Item:
        player, label = self.order.players[index], _("Seat {seat}").format(seat=index + 1)
        step = partial(self._step_player, index)
        if not player.human:
            return Item(f"seat-{index + 1}", label, *self.labels.player(player.kind), step=step)
        unnamed, about = self.person_words(index + 1)
        name = partial(
            self._ask, label, about, player.name, lambda text: self._seat(index, Player(HUMAN, text))
        )
        return Item(f"seat-{index + 1}", label, player.name or unnamed, about, name, step)

    def person_words(self, seat: int) -> tuple[str, str]:
        return _("Person"), _(
            "Someone at this keyboard. Several people can share it. Enter gives this one a name."
        )

    def _step_player(self, index: int, by: int) -> None:
        self._seat(
            index, Player(neighbour((HUMAN, *self.labels.opponents), self.order.players[index].kind, by))
        )

    def _seat(self, index: int, player: Player) -> None:
        self.order.players = replaced(self.order.players, index, player)

    # Rules

    def _rule_item(self, key: str) -> Item:
        label, about = self.labels.rule(key)
        if self._own and key == self._own.key:
            return self._own_item(self._own, label, about)
        value, values = getattr(self.order.rules, key), allowed(self.order.rules, key)
        typed = (
            partial(self._ask_rule, key)
            if isinstance(values, Between) or takes_text(self.order.rules, key)
            else None
        )
        plainly = (_("yes") if value else _("no")) if isinstance(value, bool) else spelled(value)
        words = self.labels.value(key, value) or (amount(value) if type(value) is int else plainly)
        return Item(f"rule-{key}", label, words, about, typed, partial(self._step_rule, key))

    def _own_item(self, own: OwnValues, label: str, about: str) -> Item:
        value = getattr(self.order.rules, own.key)

        def step(by: int) -> None:
            """Past any that the other rules do not allow."""
            changed = self.order.rules.changed
            values = [each for each in own.offered() if not isinstance(changed({own.key: each}), Refusal)]
            self._change({own.key: neighbour(values, value, by) if value in values else values[0]})

        def chosen(_nothing: object) -> None:
            self._appraise()

        def see_all() -> None:
            self.app.push_screen(own.page(self.order), chosen)

        return Item(f"rule-{own.key}", label, self.labels.value(own.key, value) or "", about, see_all, step)

    def _step_rule(self, key: str, by: int) -> None:
        value, values = getattr(self.order.rules, key), allowed(self.order.rules, key)
        if not isinstance(values, Between):
            new: Value = neighbour(values, value, by) if value in values else values[0]
        else:
            if isinstance(value, float):
                stops: list[float] = [step / 20 for step in range(21)]
            else:
                stops = [*(range(31) if values.high <= 30 else (0, *_ROUND))]
            beyond = [stop for stop in stops if values.low <= stop <= values.high and (stop - value) * by > 0]
            new = min(beyond, key=lambda stop: abs(stop - value), default=value)
        if objection := self._change({key: new}):
            self.tell(objection, bad=True)

    def _ask_rule(self, key: str, typed: str = "") -> None:
        rules = self.order.rules

        def take(text: str) -> str | None:
            changes = read_changes(rules, {key: text})
            return limits if isinstance(changes, Refusal) else self._change(changes)

        words = _("For example: {range}.") if takes_text(rules, key) else _("A number in the range {range}.")
        limits = words.format(range=spelled(allowed(rules, key)))
        self.app.push_screen(
            Ask(
                self.labels.rule(key)[0],
                limits,
                typed or spelled(getattr(rules, key)),
                take,
                keep=bool(typed),
            )
        )

    def _change(self, changes: dict[str, Value]) -> str | None:
        rules = self.order.rules.changed(changes)
        if isinstance(rules, Refusal):
            return self.plugin.refused(rules)
        self.order.rules = rules
        self._appraise()
        return None

    @work(exclusive=True)
    async def _appraise(self) -> None:
        self._appraisal = [Row("…", "dim")] if self._appraisal else []
        self.redraw()
        self._appraisal = await self.off_screen("appraisal", partial(self.labels.appraise, self.order.rules))

    # Names

    def _text_item(self, field: str, title: str, about: str, unset: str) -> Item:
        def use(text: str) -> None:
            setattr(self.order, field, text or None)

        value = getattr(self.order, field) or ""
        return Item(field, title, value or unset, about, partial(self._ask, title, about, value, use))

    def _ask(self, title: str, about: str, value: str, use: Callable[[str], None]) -> None:
        def take(text: str) -> str | None:
            if tidy(text) and (refusal := bad_name(tidy(text))):
                return messages.refused(refusal)
            use(tidy(text))
            return None

        self.app.push_screen(Ask(title, about, value, take))

    def action_start(self) -> None:
        self._sit_down(self.order)

    def _start_daily(self) -> None:
        self._sit_down(replace(Order.usual(self.order.game, daily=True), name=self.order.name))

    def _sit_down(self, order: Order) -> None:
        if isinstance(saved := order.set_table(self.profile), Refusal):
            self.tell(self.plugin.refused(saved), bad=True)
        else:
            self.dismiss()
            self.start(saved)

    def start(self, saved: SavedGame) -> None:
        """Called once the form has closed."""
        self.room.sit_down(saved)


def _paint_own(canvas: Canvas, own: OwnValues, rows: list[Row], rules: Rules) -> None:
    """The picture keeps its place, however long the words above it are."""
    words, picture = canvas.area.shrink((1, 2, 0, 2)).split_horizontal(4)
    canvas.rows(words, lay_out(rows, words.width)[: words.height])
    own.preview(canvas, picture.grow((0, 1, 0, 1)), rules)
