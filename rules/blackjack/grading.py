"""A move's grades for the statistics, by every standard at once; and what can be read from their sums."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from rules.blackjack import coach
from rules.blackjack.chart import place
from rules.blackjack.counting import whole_count
from rules.blackjack.moves import Bet, SitOut
from rules.blackjack.odds.position import ACE, AMPLE, essentials, next_shoe
from rules.blackjack.ramp import Ramp
from rules.blackjack.standards import STANDARDS, Lesson, is_decision, lesson
from rules.blackjack.topics import Aspect, Topic, table_name
from rules.blackjack.view import View
from rules.game import Verdict
from rules.moves import Legal, Move, choice
from rules.stats import Grade


class Cell(NamedTuple):
    met: int
    missed: int


def grade(view: View, legal: Legal, move: Move) -> Grade | None:
    if isinstance(move, Bet):
        return _on_bet(view, legal, move)
    if not is_decision(legal) or not (advice := coach.advise(view, legal)):
        return None
    lessons = {name: each for name in STANDARDS if (each := lesson(view, legal, name, advice))}
    row, up = place(view, legal) or (None, ACE)
    drawn_to = len(view.hands[view.active].cards) > 2
    by: dict[str, Grade] = {}
    for name, taught in lessons.items():
        # Perfect play cannot be drilled, so its cells are those of the nearest standard that can.
        rule = lessons["all"] if name == "perfect" else taught
        aspect: Aspect = "index" if rule.play else "long" if drawn_to else "first"
        if rule.accepts(move) and not taught.accepts(move):
            aspect = "exact"
        by[name] = _by(taught, view, Topic(row, up, aspect), move)
    return Grade(None, by=by)


def _by(taught: Lesson, view: View, topic: Topic, move: Move) -> Grade:
    """What the standard's own move gives away is no mistake and no bad luck: it lowers what is to be
    expected. What another move loses or wins beside it is the player's doing."""
    bet, right = view.hands[view.active].bet, taught.accepts(move)
    cell, asked = f"{table_name(view.rules)}:{topic.key}", move if right else taught.move
    return Grade(
        Verdict(asked, taught.cost(move)),
        taught.cost(move) * bet,
        -taught.advice.cost(asked) * bet,
        strayed=not right,
        counts={f"by:{taught.standard}": 1, f"met:{cell}": 1, f"missed:{cell}": not right},
        gain=taught.gain(move) * bet,
    )


def _on_bet(view: View, legal: Legal, bet: Bet) -> Grade:
    """At `banker` the cards are already out, so betting more on a good deal is skill and not luck."""
    if view.rules.banker and (deal := coach.advise(view, legal)):
        return Grade(None, expected=deal.ev[Bet.verb] * bet.chips)
    from rules.blackjack.odds.estimate import round_value  # It brings in NumPy.

    left, stakes = view.chips - sum(bet.stakes), bet.stakes
    shoe, rules = next_shoe(view), essentials(view.rules)
    expected = sum(
        stake * round_value(rules, shoe, min(int(left // stake), AMPLE), may_insure=2 * left >= stake)
        for stake in stakes
    )
    # The ramp may be edited at any time. So each bet is kept with all that it takes to judge it by any ramp.
    bets = choice(legal, Bet)
    assert bets
    least, most = bets.ranges[0][0], min(bets.ranges[0][-1], int(view.chips) // len(stakes))
    at, may_sit_out = f"bet:{whole_count(view)}", SitOut() in legal
    keys = (f"{at}:{stake}:{stake <= least:d}:{stake >= most:d}:{may_sit_out:d}" for stake in stakes)
    return Grade(None, expected=expected, counts=Counter(keys) if view.rules.penetration else {})


def bets_against(ramp: Ramp, grades: Mapping[str, float]) -> Counter[str]:
    """How many bets were `right`, too `high` and too `low`. One as near as the limits allowed is right."""
    found = Counter[str]()
    for key, times in grades.items():
        if key.startswith("bet:"):
            count, stake, at_least, at_most, may_sit_out = map(int, key.split(":")[1:])
            high, low = stake > ramp.chips_at(count), stake < ramp.chips_at(count)
            high = high and (not at_least or bool(may_sit_out and not ramp.units_at(count)))
            found["high" if high else "low" if low and not at_most else "right"] += round(times)
    return found


def misses(grades: Mapping[str, float]) -> dict[str, dict[Topic, Cell]]:
    """For each table at which a move was missed, how each topic went. The most played table comes first."""
    tables: dict[str, dict[Topic, Cell]] = {}
    for key, met in grades.items():
        if key.startswith("met:"):
            _met, table, topic = key.split(":")
            missed = grades.get(f"missed:{table}:{topic}", 0)
            tables.setdefault(table, {})[Topic.of(topic)] = Cell(round(met), round(missed))
    ordered = sorted(tables, key=lambda table: (-sum(cell.met for cell in tables[table].values()), table))
    return {table: tables[table] for table in ordered if any(cell.missed for cell in tables[table].values())}
