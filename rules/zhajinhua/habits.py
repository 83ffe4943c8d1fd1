"""From a player's public tally to how that player is likely to play each band of hands.

Folded cards are never shown, but they need not be. Everyone is dealt the same hands in the long run, so one
who folds 70% of fresh looks is folding the worst 70%, unless the hands that do get shown say otherwise.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from operator import mul

from rules.zhajinhua.house import RUNGS
from rules.zhajinhua.tallies import COUNTED, SPOTS, TENTHS, Sight, Spot, Tally, row

# Hands are banded by percentile, more finely at the top, where the big pots are played.
EDGES = (0.0, 0.25, 0.45, 0.6, 0.68, 0.744, 0.79, 0.83, 0.87, 0.913, 0.946, 0.968, 0.984, 0.995, 1.0)
# A range: how much of a player's chance lies in each band.
Range = tuple[float, ...]
ANY_HAND: Range = tuple(high - low for low, high in pairwise(EDGES))
# The chance of each move in `COUNTED`, which runs from the move of the worst hands to that of the best.
Shares = Sequence[float]
FOLD, COMPARE, CALL, RAISE, LOOK = range(len(COUNTED))

# How many observed moves a first impression is worth.
TRUST = 2.0
# A stranger is taken to make this share of moves with no regard to the cards.
STRANGERS_WHIM = 0.15


def stranger(spot: Spot, blind_laps: int) -> Shares:
    """What to expect of someone new: looks within a few laps, and gives up more readily at a higher stake."""
    sight, lap, rung = spot
    price = RUNGS.index(rung)
    compare, lift = (0.2 if lap == 1 else 1.0), (rung < RUNGS[-1])
    if sight == "blind":
        return scaled((0.01, 0.03 * compare, 0.45, 0.1 * lift, (0.4 + 0.2 * price) * (lap > blind_laps)))
    if sight == "fresh":
        return scaled((0.45 + 0.2 * price, 0.1 * compare, 0.35, 0.12 * lift, 0.0))
    return scaled((0.06 + 0.03 * price, 0.25, 0.55, 0.15 * lift, 0.0))


class Habits:
    """One player's way of playing, worked out as it is asked for."""

    def __init__(self, tally: Tally, blind_laps: int) -> None:
        self._tally = tally
        self._shares = _learned(tally, blind_laps)
        #: The share of moves made with no regard to the cards: bluffs, traps and slips alike.
        self.whim = _whim(tally)
        self._policies: dict[tuple[Sight, int, int], list[Shares]] = {}
        # For each lap, the hands that come into it already seen, and the share that is still blind.
        self._arrivals: dict[int, tuple[Range, float]] = {1: ((0.0,) * len(ANY_HAND), 1.0)}

    def shares(self, sight: Sight, lap: int, rung: int) -> Shares:
        return self._shares[row(sight, lap, rung)]

    def policy(self, sight: Sight, lap: int, rung: int) -> list[Shares]:
        """For each band of hands, the chance of each move."""
        key = sight, (lap if sight == "seen" else min(lap, 2) if sight == "fresh" else lap), rung
        if key not in self._policies:
            shares = self.shares(sight, lap, rung)
            if sight == "blind":
                self._policies[key] = [shares] * len(ANY_HAND)
            else:
                hands = ANY_HAND if sight == "fresh" else scaled(self._arriving(lap)[0])
                self._policies[key] = _by_strength(hands, shares, self.whim)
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


habits = lru_cache(maxsize=16)(Habits)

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


def _whim(tally: Tally) -> float:
    """Compares the shown hands that were too weak for their moves with how many pure chance would give."""
    fresh = [tally.moves[i] for i, spot in enumerate(SPOTS) if spot[0] == "fresh"]
    liftable = [tally.moves[i] for i, spot in enumerate(SPOTS) if spot[0] == "fresh" and spot[2] < RUNGS[-1]]
    plays_from = sum(counts[FOLD] for counts in fresh) / (1 + sum(map(sum, fresh)))
    raises_from = 1 - (1 + sum(counts[RAISE] for counts in liftable)) / (1 + sum(map(sum, liftable)))
    too_weak, by_chance = STRANGERS_WHIM * TRUST, TRUST
    for shown, floor in zip(tally.shown, (plays_from, (plays_from + raises_from) / 2), strict=True):
        tenths = int(floor * TENTHS)
        too_weak += sum(shown[:tenths])
        by_chance += sum(shown) * tenths / TENTHS
    return min(1.0, too_weak / by_chance)


def _by_strength(hands: Range, shares: Shares, whim: float) -> list[Shares]:
    """Hands out the moves in their shares: the worst hands fold, the next compare, then call, then raise."""
    folds, compares, calls, raises, _ = (whim * share for share in shares)
    care, low, policy = 1 - whim, 0.0, list[Shares]()
    cuts = shares[FOLD], shares[FOLD] + shares[COMPARE], 1 - shares[RAISE]
    for width in hands:
        high = low + width
        # How much of this band lies under each cut.
        a, b, c = [care if cut >= high else 0.0 if cut <= low else care * (cut - low) / width for cut in cuts]
        policy.append((folds + a, compares + b - a, calls + c - b, raises + care - c, 0.0))
        low = high
    return policy


def scaled(weights: Sequence[float]) -> Range:
    total = sum(weights)
    return tuple([weight / total for weight in weights])
