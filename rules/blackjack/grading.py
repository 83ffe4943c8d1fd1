"""A move's grades for the statistics, by every standard at once; and what can be read from their sums."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from rules.blackjack import coach
from rules.blackjack.chart import place
from rules.blackjack.counting import whole_count
from rules.blackjack.moves import Bet
from rules.blackjack.odds.position import ACE, AMPLE, essentials, next_shoe
from rules.blackjack.ramp import Ramp
from rules.blackjack.standards import STANDARDS, Lesson, is_decision, lesson
from rules.blackjack.topics import Topic, table_name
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
    lessons = (lesson(view, legal, standard, advice) for standard in STANDARDS)
    return Grade(None, by={each.standard: _by(each, view, legal, move) for each in lessons if each})


def _by(taught: Lesson, view: View, legal: Legal, move: Move) -> Grade:
    """What the standard itself gives away is no mistake and no bad luck: it lowers what is to be expected."""
    hand, right = view.hands[view.active], taught.accepts(move)
    row, up = place(view, legal) or (None, ACE)
    topic = Topic(row, up, "index" if taught.play else "long" if len(hand.cards) > 2 else "first")
    cell, cost = f"{table_name(view.rules)}:{topic.key}", taught.cost(move)
    return Grade(
        Verdict(move if right else taught.move, cost),
        cost * hand.bet,
        (cost - taught.advice.cost(move)) * hand.bet,
        strayed=not right,
        counts={f"by:{taught.standard}": 1, f"met:{cell}": 1, f"missed:{cell}": not right},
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
    keys = (f"bet:{whole_count(view)}:{stake}:{stake <= least:d}:{stake >= most:d}" for stake in stakes)
    return Grade(None, expected=expected, counts=Counter(keys) if view.rules.penetration else {})


def bets_against(ramp: Ramp, grades: Mapping[str, float]) -> Counter[str]:
    """How many bets were `right`, too `high` and too `low`. One as near as the limits allowed is right."""
    found = Counter[str]()
    for key, times in grades.items():
        if key.startswith("bet:"):
            count, stake, at_least, at_most = map(int, key.split(":")[1:])
            high, low = stake > ramp.chips_at(count), stake < ramp.chips_at(count)
            found["high" if high and not at_least else "low" if low and not at_most else "right"] += round(
                times
            )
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
