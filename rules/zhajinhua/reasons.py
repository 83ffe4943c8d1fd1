"""Why the master makes a move, and what is wrong with another, in terms that a player can check.

The tables give no reasons. These are read from the position: the prices, and the coach's chance.
"""

from typing import Literal

from msgspec import Struct

from rules.moves import Legal, Move
from rules.zhajinhua.moves import AllIn, Call, Compare, Fold, Look, Raise
from rules.zhajinhua.view import View

# A chance within this of the one needed wins next to nothing.
MARGIN = 0.05

Why = Literal[
    # To fold: the chance is under the pot odds; under, or barely over, what it takes to get as far as the
    # cards; flattered by the rivals' habits; or good only against hands that would fold.
    "long-odds",
    "dear-showdown",
    "no-margin",
    "wary",
    "outplayed",
    # To call, raise, compare or go all in with cards seen.
    "ahead",
    "pot-odds",
    "bluff",
    "stand-firm",
    "settle",
    "thin-out",
    "last-chips",
    # While blind.
    "free-look",
    "half-price",
    "blind-pressure",
    "blind-compare",
]
Fault = Literal[
    "gave-up", "unseen", "looked-early", "overpaid", "cut-short", "too-cheap", "scared-off", "drifted"
]


class Reason(Struct, frozen=True):
    """Some reasons rest on a price, and the chance that it takes."""

    why: Why | Fault
    chance: float = 0.0
    chips: int = 0


def reason_for(view: View, legal: Legal, move: Move, chance: float) -> Reason:
    match move:
        case Fold():
            return _reason_to_fold(view, legal, chance)
        case Look():
            return Reason("free-look")
        case AllIn():
            return Reason("last-chips")
        case Compare() if view.cards is None:
            return Reason("blind-compare")
        case _ if view.cards is None:
            return Reason("blind-pressure" if isinstance(move, Raise) else "half-price")
        case Compare() if len(view.rivals) > 1:
            return Reason("thin-out")
        case Compare():
            return Reason("settle" if chance >= _needed(view, view.cost(move)) else "stand-firm")
        case _ if chance >= 0.5:
            return Reason("ahead")
        case Raise():
            return Reason("bluff")
    return Reason("pot-odds" if chance >= _needed(view, view.cost(move)) else "stand-firm")


def _reason_to_fold(view: View, legal: Legal, chance: float) -> Reason:
    """Pot odds flatter a hand in this game, since a call buys one lap and no sight of the rivals' cards."""
    if chance < _needed(view, min(view.cost(Call()), view.me.chips)):
        return Reason("long-odds")
    chips = _price_of_showdown(view, legal)
    needed = _needed(view, chips)
    if chance < needed + MARGIN:
        return Reason("dear-showdown" if chance < needed else "no-margin", needed, chips)
    return Reason("wary" if any(view.seats[seat - 1].looked for seat in view.rivals) else "outplayed")


def fault_in(view: View, legal: Legal, move: Move, best: Move, chance: float) -> Reason:
    """What a move gave away, where the master would mostly have made another."""
    chips = view.cost(move)
    match move:
        case Fold():
            return Reason("unseen") if Look() in legal else Reason("gave-up", chance, view.pot)
        case Look():
            return Reason("looked-early")
        case _ if isinstance(best, Look):
            return Reason("unseen")
        case Compare() if not isinstance(best, Fold) and chance >= _needed(view, chips):
            return Reason("cut-short")
        case Call() if isinstance(best, Raise):
            return Reason("too-cheap")
        case Raise() if isinstance(best, Raise) and best.rung > move.rung:
            return Reason("too-cheap")
        case Raise() if not isinstance(best, Fold) and chance >= 0.5:
            return Reason("scared-off")
    return (
        Reason("overpaid", _needed(view, chips), chips)
        if chance < _needed(view, chips)
        else Reason("drifted")
    )


def _price_of_showdown(view: View, legal: Legal) -> int:
    """A compare with each rival. Until the rules allow one, each lap takes a call."""
    call, calls_left = view.cost(Call()), view.rules.laps - view.lap + 1
    if not view.rules.compare_blind and not all(view.seats[seat - 1].looked for seat in view.rivals):
        return min(calls_left * call, view.me.chips)
    closed = not any(isinstance(move, Compare) for move in legal)
    calls = closed * max(1, view.rules.compare_from - view.lap) + 2 * len(view.rivals)
    return min(min(calls, calls_left) * call, view.me.chips)


def _needed(view: View, chips: int) -> float:
    return chips / (view.pot + chips)
