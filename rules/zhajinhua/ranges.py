"""What each player is likely to hold, by Bayes' rule from the moves made in this hand."""

from functools import lru_cache
from itertools import accumulate

from rules.game import Seat
from rules.zhajinhua.habits import ANY_HAND, Habits, Range, habits, scaled
from rules.zhajinhua.seats import Act
from rules.zhajinhua.tallies import column, spotted, usual
from rules.zhajinhua.view import View

# No move rules a hand out altogether: people slip, and change their ways.
DOUBT = 1e-4


def habits_of(view: View, seat: Seat) -> Habits:
    return habits(view.tallies[seat - 1], view.rules.blind_laps, view.rules.rungs)


def likely_hands(view: View, seat: Seat) -> Range:
    """A seat's range. Moves made blind say nothing of the cards, but a compare won does, blind or not."""
    place = view.seats[seat - 1]
    hands = _after(habits_of(view, seat), place.moves) if place.looked else ANY_HAND
    for loser in view.seats:
        if loser.beaten_by == seat:
            hands = _beating(hands, likely_hands(view, loser.seat))
    return hands


@lru_cache(maxsize=1024)
def _after(player: Habits, moves: tuple[Act, ...]) -> Range:
    if not moves:
        return ANY_HAND
    hands = _after(player, moves[:-1])
    *_, (spot, act) = spotted(moves)
    if spot.sight == "blind":
        return hands
    move, policy = column(act), player.policy(usual(spot, player.rungs))
    return scaled([weight * (chances[move] + DOUBT) for weight, chances in zip(hands, policy, strict=True)])


@lru_cache(maxsize=256)
def _beating(hands: Range, loser: Range) -> Range:
    bands = zip(hands, loser, accumulate(loser), strict=True)
    return scaled([weight * (up_to - level / 2) for weight, level, up_to in bands])
