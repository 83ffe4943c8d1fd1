"""The page on which a player edits a bet ramp, and sees what it would win at this table."""

from collections.abc import Callable
from functools import partial
from string import digits
from typing import Any, get_args

from msgspec.structs import replace
from textual import work
from textual.binding import Binding
from textual.widget import Widget

from rules.blackjack.house_rules import MOST_CHIPS, Rules
from rules.blackjack.ramp import MOST_BANKROLL, MOST_UNITS, Indices, Ramp
from rules.blackjack.survey import COUNTS, PROPOSED_RUIN, at_counts, in_units, outlooks, proposed, rounds_in
from rules.tuples import neighbour
from saves.problem import Problem
from tui.games.blackjack import _, help, kept_ramp, ramp_sheet, ramp_words
from tui.games.blackjack.narration import count_text
from tui.games.blackjack.surveyor import Surveyor
from tui.live.keys import Action
from tui.screens.dialogs import Ask, Dialog
from tui.screens.page import Page
from tui.text import messages
from tui.text.layout import Row, width
from tui.text.notation import amount
from tui.text.numbers import whole_number
from tui.widgets.canvas_view import CanvasView
from tui.widgets.menu import Item, Menu

# The page has a line for each of these true counts, and for any others that the ramp names.
LINES = range(-2, 9)
_LOOK_SECONDS = 1
_SPREADS = (2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 25, 30, 40, 50)
_ROUND = sorted({int(each * 10**power) for power in range(10) for each in (1, 1.5, 2, 2.5, 3, 4, 5, 7.5)})


class RampPage(Page):
    def __init__(self, rules: Rules) -> None:
        super().__init__(classes="sideways")
        self.rules, self._broken = rules, None
        try:
            kept = kept_ramp.load(self.profile)
        except Problem as problem:
            kept, self._broken = None, problem
        unit = max(Ramp().unit, rules.min_bet)
        # What the file held when it was last read or written, and how many writes are on their way.
        self._in_file, self._writes = kept, 0
        self.ramp = kept or Ramp(unit=unit, bankroll=1000 * unit, graded=False)
        self._is_new, self._earlier = kept is None, list[Ramp]()
        self._spread = min(_SPREADS, key=lambda each: abs(each - max(self.ramp.bets) / self.ramp.least))
        self._lines = _lines_for(self.ramp)
        self._surveyors = {indices: Surveyor(rules, indices) for indices in get_args(Indices)}
        # For each line whose number can be typed, what asks for it.
        self._asks: dict[str, Callable[..., None]] = {}
        self.menu, self._sheet = Menu(), CanvasView("green")
        self.menu.styles.width, self.menu.styles.max_width, self.menu.styles.padding = "42%", 46, (1, 1, 0, 1)

    @property
    def surveyor(self) -> Surveyor:
        return self._surveyors[self.ramp.indices]

    def body(self) -> list[Widget]:
        return [self.menu, self._sheet]

    def on_mount(self) -> None:
        self._simulate()
        self.set_interval(_LOOK_SECONDS, self._latest)
        if self._broken:
            self._ask_to_replace()

    @work(exclusive=True)
    async def _simulate(self) -> None:
        while not self.surveyor.done:
            await self.off_screen(self.ramp.indices, self.surveyor.go_on)

    def headline(self) -> tuple[str, str, str]:
        share = f"{rounds_in(self.surveyor.survey) / Surveyor.ENOUGH:.0%}"
        text = _("100 million rounds") if self.surveyor.done else _("{share} of 100 million rounds")
        progress = text.format(share=share)
        return _("Bet ramp"), help.in_brief(self.rules), progress

    def help(self) -> list[Row]:
        return ramp_words.help_rows()

    def status(self) -> Row:
        if self._broken:
            return Row(_("Your ramp's file cannot be read, so changes here are not kept."), "bad")
        if not self.rules.penetration:
            return Row(_("This table shuffles for every round, so the count is always 0."), "dim")
        return Row(self.menu.current.about, "dim")

    def label(self, binding: Binding) -> str | None:
        item = self.menu.current
        if binding.action == "select":
            return (_("Type") if item.name in self._asks else item.label) if item.run else None
        return super().label(binding)

    def keys(self) -> list[Action]:
        """A digit on a number's line starts typing it."""
        ask = self._asks.get(self.menu.current.name)
        typing = [Action(digit, None, partial(ask, digit)) for digit in digits if ask]
        return [*typing, Action("u", _("Undo"), self._undo, "undo")] if self._earlier else typing

    def update(self) -> None:
        self.menu.items = self._items()
        # The first line only heads the columns.
        self.menu.highlighted = self.menu.highlighted or 1
        count = self._lines.start + self.menu.highlighted - 1
        picked = self._counts(count) if count in self._lines else range(0)
        self._sheet.show(ramp_sheet.paint, self.surveyor.survey, self.ramp, self.rules, picked)
        super().update()

    # The lines

    def _items(self) -> list[Item]:
        ramp = self.ramp
        plays = {"none": _("none"), "classic": _("classic"), "all": _("all")}[ramp.indices]
        items = [
            Item("columns", "  " + _("True count"), self._in_columns(_("Units"), _("Chips"))),
            *map(self._bet_item, self._lines),
            Item(),
            self._amount_item("unit", _("Unit"), _("The chips in one unit."), MOST_CHIPS),
            self._amount_item(
                "bankroll",
                _("Bankroll"),
                _("All the chips that you could lose. The risk of ruin is for these."),
                MOST_BANKROLL,
            ),
            Item(
                "indices",
                _("Index plays"),
                plays,
                _("The plays that you change with the count."),
                step=self._step_indices,
            ),
            Item(
                "graded",
                _("Grade my bets"),
                _("yes") if ramp.graded else _("no"),
                _("Whether the coach and the statistics hold your bets to this ramp."),
                step=lambda _by: self._change(graded=not self._latest().graded),
            ),
            Item(),
            Item(
                "propose",
                _("Propose"),
                f"1–{self._spread}",
                _("The best ramp with this spread, and a unit that suits your bankroll."),
                self._propose,
                self._step_spread,
            ),
        ]
        if self._broken:
            items.append(Item("replace", _("Replace the file"), run=self._ask_to_replace))
        return items

    def _counts(self, count: int) -> range:
        first, last = self._lines[0], self._lines[-1]
        return range(COUNTS.start if count == first else count, COUNTS.stop if count == last else count + 1)

    def _units(self, count: int) -> range:
        """A ramp has to bet at some count."""
        return range(count == self._lines[-1], MOST_UNITS + 1)

    def _bet_item(self, count: int) -> Item:
        ends = {self._lines[0]: _("{count} or less"), self._lines[-1]: _("{count} or more")}
        label, survey = ends.get(count, "{count}").format(count=count_text(count)), self.surveyor.survey
        units, chips = self.ramp.units_at(count), self.ramp.within_limits(self.rules, count)
        value = self._in_columns(amount(units), amount(chips))
        sums = at_counts(survey, self._counts(count))
        if chips != self.ramp.chips_at(count):
            about = _("The table's limits hold this bet to {chips}.").format(chips=amount(chips))
        elif not units:
            about = _("You sit these rounds out, while the cards are dealt to others.")
        elif sums.ci95:
            text = _("True count {count}: {share} of rounds, with an edge of {edge} ± {doubt}.")
            share = ramp_words.share_text(sums.rounds / rounds_in(survey))
            about = text.format(count=label, share=share, edge=f"{sums.mean:+.2%}", doubt=f"{sums.ci95:.2%}")
        else:
            about = ""
        title = _("Units to bet at true count {count}").format(count=label)
        ask = self._asks[f"bet-{count}"] = partial(
            self._ask, title, units, self._units(count), partial(self._bet, count)
        )
        return Item(f"bet-{count}", label, value, about, ask, partial(self._step_bet, count))

    def _in_columns(self, units: str, chips: str) -> str:
        highest = max(self.ramp.within_limits(self.rules, count) for count in COUNTS)
        return units + " " * (max(width(_("Chips")), len(amount(highest))) + 2 - width(chips)) + chips

    def _amount_item(self, key: str, label: str, about: str, most: int) -> Item:
        def use(chips: int) -> None:
            self._change(**{key: chips})

        def step(by: int) -> None:
            now = getattr(self._latest(), key)
            beyond = [stop for stop in _ROUND if stop <= most and (stop - now) * by > 0]
            use(min(beyond, key=lambda stop: abs(stop - now), default=now))

        value = getattr(self.ramp, key)
        self._asks[key] = partial(self._ask, label, value, range(1, most + 1), use)
        return Item(key, label, amount(value), about, self._asks[key], step)

    # Changes

    def _ask(self, title: str, value: int, span: range, use: Callable[[int], None], typed: str = "") -> None:
        limits = _("A whole number from {least} to {most}.").format(least=span[0], most=amount(span[-1]))

        def take(text: str) -> str | None:
            if (number := whole_number(text, span[-1], span[0])) is None:
                return limits
            use(number)
            return None

        self.app.push_screen(Ask(title, limits, typed or str(value), take, keep=bool(typed)))

    def _step_bet(self, count: int, by: int) -> None:
        if (units := self._latest().units_at(count) + by) in self._units(count):
            self._bet(count, units)

    def _bet(self, count: int, units: int) -> None:
        if (ramp := self._latest().with_bet(count, units, self._lines)).is_sound:
            self._change(bets=ramp.bets, start=ramp.start)

    def _step_indices(self, by: int) -> None:
        self._change(indices=neighbour(get_args(Indices), self._latest().indices, by))

    def _step_spread(self, by: int) -> None:
        self._spread = _SPREADS[min(max(_SPREADS.index(self._spread) + by, 0), len(_SPREADS) - 1)]

    def _propose(self) -> None:
        survey = self.surveyor.survey
        if rounds_in(survey) < Surveyor.ENOUGH // 10:
            self.tell(_("Too few rounds have been played to go by. Try again in a moment."), bad=True)
        elif not (ramp := proposed(survey, self.rules, self._latest(), self._spread, self._lines[-1])):
            self.tell(_("No ramp with that spread wins at this table."), bad=True)
        else:
            self._change(bets=ramp.bets, start=ramp.start, unit=ramp.unit)
            found = outlooks(in_units(survey, ramp, self.rules))
            if found and found[0].ruin(ramp.bankroll / ramp.unit) > PROPOSED_RUIN:
                self.tell(_("Even the table's minimum is a risky unit for your bankroll."), bad=True)
            elif found and found[1].ruin(ramp.bankroll / ramp.unit) > PROPOSED_RUIN:
                self.tell(_("Even the table's minimum may be a risky unit for your bankroll."), bad=True)
            else:
                text = (
                    _("This has the best SCORE, and a risk of ruin of {risk} at most.")
                    if self.surveyor.done
                    else _("By the rounds so far: the best SCORE, and a risk of ruin of {risk} at most.")
                )
                self.tell(text.format(risk=f"{PROPOSED_RUIN:.0%}"))

    def _change(self, **changes: Any) -> None:
        """The first change makes the ramp the player's own, and from then on their bets are graded."""
        ramp = replace(self._latest(), **changes)
        if ramp == self.ramp:
            return
        if self._is_new and not self._broken:
            ramp, self._is_new = replace(ramp, graded=True), False
            self.tell(_("Your ramp is kept, and your bets will be graded against it."))
        self._earlier.append(self.ramp)
        self._use(ramp)

    def _undo(self) -> None:
        self._latest()
        if self._earlier:
            self._use(self._earlier.pop())

    def _latest(self) -> Ramp:
        """The file may be edited while the page is open. Every change starts from what it holds now."""
        if self._writes:
            return self.ramp
        was_broken = self._broken
        try:
            kept, self._broken = kept_ramp.load(self.profile), None
        except Problem as problem:
            kept, self._broken = None, problem
        if kept and kept != self._in_file:
            self._is_new, self._earlier, self._lines = False, [], _lines_for(kept)
            self._show(kept)
        elif bool(was_broken) != bool(self._broken):
            self.redraw()
        self._in_file = kept
        return self.ramp

    def _show(self, ramp: Ramp) -> None:
        before, self.ramp = self.ramp, ramp
        if ramp.indices != before.indices:
            self._simulate()
        self.redraw()

    def _use(self, ramp: Ramp) -> None:
        self._show(ramp)
        if not self._broken:
            self._writes += 1
            # The app's worker, so that it outlives the page.
            self.app.run_worker(self._keep())

    async def _keep(self) -> None:
        try:
            await kept_ramp.keep(self.profile, lambda: self.ramp)
            self._in_file = self.ramp
        except Problem as problem:
            if self.on_top:
                self.complain(_("Your ramp could not be kept"), problem)
        finally:
            self._writes -= 1

    def _ask_to_replace(self) -> None:
        def answered(key: str | None) -> None:
            if key:
                self._broken, self._is_new = None, False
                self._use(replace(self.ramp, graded=True))

        if not self._broken:
            return
        advice = _("Mend it, or replace it with the ramp shown here.")
        text = f"{messages.trouble(self._broken)}\n{advice}"
        dialog = Dialog(_("Your ramp cannot be read"), text, {"r": _("Replace the file")}, _("Leave it"))
        self.app.push_screen(dialog, answered)


def _lines_for(ramp: Ramp) -> range:
    return range(min(LINES.start, ramp.counts.start), max(LINES.stop, ramp.counts.stop))
