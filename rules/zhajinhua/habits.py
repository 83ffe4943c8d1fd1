"""From a player's public tally to how that player is likely to play each band of hands.

Folded cards are never shown, but they need not be. Everyone is dealt the same hands in the long run, so one
who folds 70% of fresh looks is folding the worst 70%, unless the hands that do get shown say otherwise.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from operator import mul

from rules.zhajinhua.house_rules import RUNGS
from rules.zhajinhua.tallies import COUNTED, EDGES, SPOTS, Sight, Spot, Tally, band, row

# A range: how much of a player's chance lies in each band.
Range = tuple[float, ...]
ANY_HAND: Range = tuple(high - low for low, high in pairwise(EDGES))
# The chance of each move in `COUNTED`, which runs from the move of the worst hands to that of the best.
Shares = Sequence[float]
FOLD, COMPARE, CALL, RAISE, LOOK = range(len(COUNTED))

# How many observed moves a first impression is worth.
TRUST = 2.5
STRANGERS_WHIM = 0.1
STRANGERS_SLYNESS = 0.3


def stranger(spot: Spot, blind_laps: int) -> Shares:
    """What to expect of someone new: looks soon, folds more at a high stake, and seldom once deep in."""
    sight, lap, rung = spot
    price = RUNGS.index(rung)
    compare, lift = (0.2 if lap == 1 else 1.0), (rung < RUNGS[-1])
    if sight == "blind":
        return scaled((0.01, 0.03 * compare, 0.45, 0.1 * lift, (0.4 + 0.2 * price) * (lap > blind_laps)))
    if sight == "fresh":
        return scaled((0.45 + 0.2 * price, 0.1 * compare, 0.35, 0.12 * lift, 0.0))
    return scaled(((0.06 + 0.03 * price) / (lap - 1) ** 2, 0.25, 0.55, 0.15 * lift, 0.0))


class Habits:
    """One player's way of playing, worked out as it is asked for."""

    def __init__(self, tally: Tally, blind_laps: int) -> None:
        self._tally = tally
        self._shares = _learned(tally, blind_laps)
        #: Whim is the share of moves made with no regard to the cards, bluffs and slips alike. Slyness is the
        #: share of the hands played on where the choice between a call and a raise says nothing of them.
        self.whim, self.slyness = _guile(tally)
        self._policies: dict[tuple[Sight, int, int], list[Shares]] = {}
        # For each lap, the hands that come into it already seen, and the share that is still blind.
        self._arrivals: dict[int, tuple[Range, float]] = {1: ((0.0,) * len(ANY_HAND), 1.0)}

    def shares(self, sight: Sight, lap: int, rung: int) -> Shares:
        return self._shares[row(sight, lap, rung)]

    def policy(self, sight: Sight, lap: int, rung: int) -> list[Shares]:
        """For each band of hands, the chance of each move that ends the turn."""
        # Fresh hands are any hands, whatever the lap, so one policy serves a whole spot.
        key = sight, (lap if sight == "seen" else row(sight, lap, rung)), rung
        if key not in self._policies:
            shares = self.shares(sight, lap, rung)
            if sight == "blind":
                self._policies[key] = [(*scaled(shares[:LOOK]), 0.0)] * len(ANY_HAND)
            else:
                hands = ANY_HAND if sight == "fresh" else scaled(self._arriving(lap)[0])
                self._policies[key] = _by_strength(hands, shares, self.whim, self.slyness)
        return self._policies[key]

    def _arriving(self, lap: int) -> tuple[Range, float]:
        if lap not in self._arrivals:
            seen, blind = self._arriving(lap - 1)
            usual = self._usual_rung("blind", lap - 1)
            shares = self.shares("blind", lap - 1, usual)
            # A trace of fresh hands keeps the range defined in laps where nobody may look.
            looks = blind * shares[LOOK] + 1e-12
            hands = [
                looks * width * stays
                for width, stays in zip(ANY_HAND, self._staying("fresh", lap - 1), strict=True)
            ]
            if lap > 2:
                hands = [
                    new + old * stays
                    for new, old, stays in zip(hands, seen, self._staying("seen", lap - 1), strict=True)
                ]
            self._arrivals[lap] = tuple(hands), blind * (shares[CALL] + shares[RAISE])
        return self._arrivals[lap]

    def _staying(self, sight: Sight, lap: int) -> list[float]:
        return [p[CALL] + p[RAISE] for p in self.policy(sight, lap, self._usual_rung(sight, lap))]

    def _usual_rung(self, sight: Sight, lap: int) -> int:
        return max(RUNGS, key=lambda rung: sum(self._tally.moves[row(sight, lap, rung)]))


habits = lru_cache(maxsize=8)(Habits)

_BY_SIGHT = [list(rows) for _, rows in groupby(range(len(SPOTS)), lambda i: SPOTS[i][0])]
_BY_STRETCH = [list(rows) for _, rows in groupby(range(len(SPOTS)), lambda i: SPOTS[i][:2])]


def _learned(tally: Tally, blind_laps: int) -> list[Shares]:
    """The chance of each move in each spot. A spot with few counts of its own borrows from its neighbours.

    One who has folded twice as often as a stranger would in like spots is expected to do so here too.
    """
    expected = [stranger(spot, blind_laps) for spot in SPOTS]
    turns = list(map(sum, tally.moves))
    for group in _BY_SIGHT + _BY_STRETCH:
        if not any(times := [turns[i] for i in group]):
            continue
        made = map(sum, zip(*(tally.moves[i] for i in group), strict=True))
        foreseen = (
            sum(map(mul, column, times)) for column in zip(*(expected[i] for i in group), strict=True)
        )
        leaning = [(count + 1) / (guess + 1) for count, guess in zip(made, foreseen, strict=True)]
        for i in group:
            expected[i] = scaled(list(map(mul, expected[i], leaning)))
    return [
        [(count + TRUST * share) / (n + TRUST) for count, share in zip(counts, shares, strict=True)]
        if n
        else shares
        for counts, shares, n in zip(tally.moves, expected, turns, strict=True)
    ]


def _guile(tally: Tally) -> tuple[float, float]:
    """Whim and slyness: the shown hands that do not fit their moves, over as many as chance would give."""
    fresh = {spot: counts for spot, counts in zip(SPOTS, tally.moves, strict=True) if spot[0] == "fresh"}
    below_top = [counts for spot, counts in fresh.items() if spot[2] < RUNGS[-1]]
    folds = sum(counts[FOLD] for counts in fresh.values()) / (1 + sum(map(sum, fresh.values())))
    raises, calls = (
        (1 + sum(counts[move] for counts in below_top)) / (3 + sum(map(sum, below_top)))
        for move in (RAISE, CALL)
    )
    raised, called, _others = tally.shown

    # The bands wholly among the hands that this player mostly folds, and those wholly among the raises.
    weak, strong = band(folds), band(1 - raises) + 1
    too_weak = sum(sum(shown[:weak]) for shown in tally.shown)
    by_chance = sum(map(sum, tally.shown)) * EDGES[weak]
    whim = (too_weak + TRUST * STRANGERS_WHIM) / (by_chance + TRUST)

    # A raise with a hand from the lower half of the calls is as sly as a call with a hand for raising.
    modest = band(1 - raises - calls / 2)
    misplaced = sum(called[strong:]) + sum(raised[weak:modest])
    lowest = 1 - raises - calls
    strong_calls = sum(called) * (1 - EDGES[strong])
    modest_raises = sum(raised) * max(0, EDGES[modest] - lowest)
    by_chance = (strong_calls + modest_raises) / (raises + calls)
    slyness = (misplaced + TRUST * STRANGERS_SLYNESS) / (by_chance + TRUST)
    return min(1.0, whim), min(1.0, slyness)


def _by_strength(hands: Range, shares: Shares, whim: float, slyness: float) -> list[Shares]:
    """Hands out the moves in their shares: the worst hands fold, the next compare, then call, then raise."""
    folds, compares, calls, raises, _ = [whim * share for share in shares]
    care, low, policy = 1 - whim, 0.0, list[Shares]()
    cuts = shares[FOLD], shares[FOLD] + shares[COMPARE], 1 - shares[RAISE]
    sly_raises = slyness * shares[RAISE] / (shares[CALL] + shares[RAISE])
    for width in hands:
        high = low + width
        # How much of this band lies under each cut.
        to_fold, to_compare, to_call = [
            care if cut >= high else 0.0 if cut <= low else care * (cut - low) / width for cut in cuts
        ]
        up = (care - to_call) * (1 - slyness) + (care - to_compare) * sly_raises
        compare, call = compares + to_compare - to_fold, calls + care - to_compare - up
        policy.append((folds + to_fold, compare, call, raises + up, 0.0))
        low = high
    return policy


def scaled(weights: Sequence[float]) -> Range:
    total = sum(weights)
    return tuple([weight / total for weight in weights])
