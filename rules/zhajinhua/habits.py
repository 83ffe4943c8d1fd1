"""From a player's public tally to how that player is likely to play each band of hands.

Folded cards are never shown, but they need not be. Everyone is dealt the same hands in the long run, so one
who folds 70% of fresh looks is folding the worst 70%, unless the hands that do get shown say otherwise.
"""

from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from itertools import groupby, pairwise, product
from operator import mul

from rules.zhajinhua.house_rules import RUNGS
from rules.zhajinhua.tallies import COUNTED, EDGES, SPOTS, STRETCHES, Spot, Tally, band, row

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
# A player is taken to play all laps from this one on alike.
LAST_LAP = 8


def stranger(spot: Spot, blind_laps: int) -> Shares:
    """What to expect of someone new: looks soon, folds more at a high stake or when pressed, and seldom once
    deep in, unless jolted."""
    sight, pressed, lap, rung = spot
    price = RUNGS.index(rung)
    compare, lift, fear = (0.2 if lap == 1 else 1.0), (rung < RUNGS[-1]), (1.25 if pressed else 0.8)
    # The later the lap, the more there is in the pot to stay for.
    timid = fear / max(1, lap / 2) ** 1.5
    if sight == "blind":
        return scaled(
            (0.01, 0.03 * compare, 0.45, 0.1 * lift, fear * (0.4 + 0.2 * price) * (lap > blind_laps))
        )
    if sight == "fresh":
        return scaled((timid * (0.45 + 0.2 * price), 0.1 * compare, 0.35, 0.12 * lift, 0.0))
    folds = 0.12 + 0.06 * price if sight == "jolted" else 0.04 / (lap - 1) ** 2
    return scaled((timid * folds, 0.25, 0.55, 0.15 * lift, 0.0))


class Habits:
    """One player's way of playing, worked out as it is asked for. Its spots are on the usual ladder."""

    def __init__(self, tally: Tally, blind_laps: int, rungs: tuple[int, ...] = RUNGS) -> None:
        #: The table's own ladder.
        self.rungs = rungs
        self._tally = tally
        self._shares = _learned(tally, blind_laps)
        #: Whim is the share of moves made with no regard to the cards, bluffs and slips alike. Slyness is the
        #: share of the hands played on where the choice between a call and a raise says nothing of them.
        self.whim, self.slyness = _guile(tally)
        self._policies: dict[Spot, list[Shares]] = {}
        self._ranges: dict[Spot, Range] = {}

    def shares(self, spot: Spot) -> Shares:
        return self._shares[row(spot)]

    def policy(self, spot: Spot) -> list[Shares]:
        """For each band of hands, the chance of each move that ends the turn."""
        spot = _standing_for(spot)
        if spot not in self._policies:
            shares = self.shares(spot)
            if spot.sight == "blind":
                self._policies[spot] = [(*scaled(shares[:LOOK]), 0.0)] * len(ANY_HAND)
            else:
                hands = self._arriving(spot), self._at_risk(spot)
                self._policies[spot] = _by_strength(*hands, shares, self.whim, self.slyness)
        return self._policies[spot]

    def _at_risk(self, spot: Spot) -> Range:
        """The hands whose worst are folded in a spot. As far as its share of folds is a guess, they are all
        that the player ever plays. Else a guess that a few strong hands fold would fold every weaker one."""
        if spot.sight == "fresh":
            return ANY_HAND
        turns = sum(self._tally.moves[row(spot)])
        bands = zip(self._arriving(spot), self._playable, strict=True)
        return scaled([turns * arriving + TRUST * playable for arriving, playable in bands])

    @cached_property
    def _playable(self) -> Range:
        cheapest = self.policy(Spot("fresh", False, 1, RUNGS[0]))
        return scaled([width * (1 - shares[FOLD]) for width, shares in zip(ANY_HAND, cheapest, strict=True)])

    def _arriving(self, spot: Spot) -> Range:
        """The hands that come to a spot: those that played on a lap before, by each way to it."""
        if spot.sight == "fresh":
            return ANY_HAND
        if spot not in self._ranges:
            ways = [(times, *way) for way in _ways_to(spot) if (times := self._times(*way))]
            # With nothing to go by, the player has called all the way here.
            usual = spot._replace(sight="fresh" if spot.lap == 2 else "seen", lap=spot.lap - 1)
            hands = [0.0] * len(ANY_HAND)
            for times, before, move in ways or [(1.0, usual, CALL)]:
                scale = times / self.shares(before)[move]
                bands = zip(hands, self._arriving(before), self.policy(before), strict=True)
                hands = [so_far + scale * weight * chances[move] for so_far, weight, chances in bands]
            self._ranges[spot] = scaled(hands)
        return self._ranges[spot]

    def _times(self, spot: Spot, move: int) -> float:
        """About how often the player has made a move in a spot, in that very lap of its stretch."""
        if spot.sight == "fresh":
            return self._times(Spot("blind", *spot[1:]), LOOK) * self.shares(spot)[move]
        return self._tally.moves[row(spot)][move] / _laps_in_stretch(spot)


@cache
def _standing_for(spot: Spot) -> Spot:
    """The spot whose policy serves this one too. Blind and fresh hands are any hands, whatever the lap."""
    return (
        SPOTS[row(spot)] if spot.sight in ("blind", "fresh") else spot._replace(lap=min(spot.lap, LAST_LAP))
    )


@cache
def _laps_in_stretch(spot: Spot) -> int:
    stretches = pairwise((*STRETCHES[spot.sight], LAST_LAP + 1))
    return next(following - first for first, following in stretches if spot.lap < following)


@cache
def _ways_to(spot: Spot) -> list[tuple[Spot, int]]:
    """Each spot and move of the lap before, with cards seen, that can lead to this spot."""
    ways = []
    for sight, pressed, rung, move in product(STRETCHES, (False, True), RUNGS, (CALL, RAISE)):
        left_at = [rung] if move == CALL else [higher for higher in RUNGS if higher > rung]
        jolts = {stake < spot.rung or spot.pressed > pressed for stake in left_at if stake <= spot.rung}
        if sight != "blind" and spot.lap > STRETCHES[sight][0] and (spot.sight == "jolted") in jolts:
            ways.append((Spot(sight, pressed, spot.lap - 1, rung), move))
    return ways


habits = lru_cache(maxsize=8)(Habits)

# Ever smaller groups of like spots: by sight, by whether pressed as well, and by stretch too.
_GROUPS = [
    list(rows)
    for depth in (1, 2, 3)
    for _, rows in groupby(range(len(SPOTS)), [s[:depth] for s in SPOTS].__getitem__)
]


@cache
def _strangers(blind_laps: int) -> list[Shares]:
    return [stranger(spot, blind_laps) for spot in SPOTS]


def _learned(tally: Tally, blind_laps: int) -> list[Shares]:
    """The chance of each move in each spot. A spot with few counts of its own borrows from its neighbours.

    One who has folded twice as often as a stranger would in like spots is expected to do so here too.
    """
    expected = list(_strangers(blind_laps))
    turns = list(map(sum, tally.moves))
    for group in _GROUPS:
        if not (met := [i for i in group if turns[i]]):
            continue
        made = map(sum, zip(*(tally.moves[i] for i in met), strict=True))
        foreseen = map(sum, zip(*([share * turns[i] for share in expected[i]] for i in met), strict=True))
        leaning = [(count + TRUST) / (guess + TRUST) for count, guess in zip(made, foreseen, strict=True)]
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
    both = zip(_misfits(tally, pressed=False), _misfits(tally, pressed=True), strict=True)
    too_weak, weak_by_chance, misplaced, misplaced_by_chance = map(sum, both)
    whim = (too_weak + TRUST * STRANGERS_WHIM) / (weak_by_chance + TRUST)
    slyness = (misplaced + TRUST * STRANGERS_SLYNESS) / (misplaced_by_chance + TRUST)
    return min(1.0, whim), min(1.0, slyness)


def _misfits(tally: Tally, pressed: bool) -> tuple[float, float, float, float]:
    fresh = {spot: n for spot, n in zip(SPOTS, tally.moves, strict=True) if spot[:2] == ("fresh", pressed)}
    below_top = [counts for spot, counts in fresh.items() if spot.rung < RUNGS[-1]]
    folds = sum(counts[FOLD] for counts in fresh.values()) / (1 + sum(map(sum, fresh.values())))
    raises, calls = (
        (1 + sum(counts[move] for counts in below_top)) / (3 + sum(map(sum, below_top)))
        for move in (RAISE, CALL)
    )
    raised, called, _others = shown = tally.shown[3:] if pressed else tally.shown[:3]

    # The bands wholly among the hands that this player mostly folds, and those wholly among the raises.
    weak, strong = band(folds), band(1 - raises) + 1
    too_weak = sum(sum(hands[:weak]) for hands in shown)
    weak_by_chance = sum(map(sum, shown)) * EDGES[weak]

    # A raise with a hand from the lower half of the calls is as sly as a call with a hand for raising.
    modest = band(1 - raises - calls / 2)
    misplaced = sum(called[strong:]) + sum(raised[weak:modest])
    lowest = 1 - raises - calls
    strong_calls = sum(called) * (1 - EDGES[strong])
    modest_raises = sum(raised) * max(0, EDGES[modest] - lowest)
    return too_weak, weak_by_chance, misplaced, (strong_calls + modest_raises) / (raises + calls)


def _by_strength(hands: Range, at_risk: Range, shares: Shares, whim: float, slyness: float) -> list[Shares]:
    """Hands out the moves in their shares: the worst hands fold, the next compare, then call, then raise."""
    folds, compares, calls, raises, _ = [whim * share for share in shares]
    care, policy = 1 - whim, list[Shares]()
    sly_raises = slyness * shares[RAISE] / (shares[CALL] + shares[RAISE])
    cuts = (
        _under(at_risk, shares[FOLD]),
        _under(hands, shares[FOLD] + shares[COMPARE]),
        _under(hands, 1 - shares[RAISE]),
    )
    for to_fold, to_compare, to_call in zip(*cuts, strict=True):
        if to_fold > to_compare:
            to_fold = to_compare
        stays = care * (1 - to_compare)
        up = care * (1 - to_call) * (1 - slyness) + stays * sly_raises
        compare = compares + care * (to_compare - to_fold)
        policy.append((folds + care * to_fold, compare, calls + stays - up, raises + up, 0.0))
    return policy


def _under(hands: Range, cut: float) -> list[float]:
    """How much of each band is among the worst `cut` of a range."""
    parts: list[float] = []
    for width in hands:
        if cut < width:
            return [*parts, cut / width, *[0.0] * (len(hands) - len(parts) - 1)]
        parts.append(1.0)
        cut -= width
    return parts


def scaled(weights: Sequence[float]) -> Range:
    total = sum(weights)
    return tuple([weight / total for weight in weights])
