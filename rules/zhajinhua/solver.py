"""Solves the game for two by discounted counterfactual regret minimisation (Brown and Sandholm, 2019), and
finds the exact best response to a strategy.

Both are the same walk over `tree`: forwards for how likely the rival is to come to each history with each
hand, then backwards for what each history is worth to each of my hands. Values are in antes, and are weighted
by the chance of the deal and of the rival's moves. A blind player's hands are one column, as they play alike.
"""

from collections.abc import Callable, Mapping
from functools import cache
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.cards import DECK, Cards
from rules.zhajinhua.hands import Strength, beats, strength
from rules.zhajinhua.tree import BUCKETS, RULES, START, Choice, Stage, bucket, tree

# Single precision throughout, which is twice as fast.
Array = NDArray[Any]
#: For each stage, the chance of each choice by history and bucket.
Strategy = Mapping[Stage, Array]

# The winner deals next, and so speaks last. That is worth this much more than speaking first.
NEXT_DEAL = 0.17


class Deals(NamedTuple):
    """The chance of each pair of hands in which I win, tie and lose: the rival's by row, mine by column."""

    win: Array
    tie: Array
    lose: Array


@cache
def deals(exact: bool) -> Deals:
    """The rival's hands are in buckets. So are mine, unless `exact` keeps all 741 strengths apart."""
    classes: dict[Strength, list[Cards]] = {}
    for hand in combinations(DECK, 3):
        classes.setdefault(strength(RULES, hand), []).append(hand)
    # Pairs of hands with no card in common, by inclusion and exclusion over the cards that they share.
    pairs = np.zeros((len(classes), len(classes)))
    for shared in range(3):
        parts = {part: i for i, part in enumerate(combinations(DECK, shared))}
        holding = np.zeros((len(classes), len(parts)))
        for row, hands in zip(holding, classes.values(), strict=True):
            np.add.at(row, [parts[part] for hand in hands for part in combinations(hand, shared)], 1)
        pairs += (-1) ** shared * holding @ holding.T
    pairs -= np.diag([len(hands) for hands in classes.values()])

    samples = [hands[0] for hands in classes.values()]
    wins = np.array([[beats(RULES, mine, theirs) for mine in samples] for theirs in samples])
    buckets = np.eye(BUCKETS)[[bucket(hand) for hand in samples]]
    chances = [buckets.T @ (pairs * result) / pairs.sum() for result in (wins, ~wins & ~wins.T, wins.T)]
    return Deals(*[(chance if exact else chance @ buckets).astype(np.float32) for chance in chances])


class Solver:
    def __init__(self) -> None:
        self.rounds = 0
        self._regrets = {stage: np.zeros(_shape(stage), np.float32) for stage in tree().sizes}
        self._played = {stage: np.zeros(_shape(stage), np.float32) for stage in tree().sizes}

    def improve(self) -> None:
        """Each player in turn leans towards the choices that would have done better against the other."""
        self.rounds += 1
        for me in (0, 1):
            reached = reach(me, self._current)
            for stage, chances in reached.items():
                if stage.player != me:
                    self._played[stage] += float(self.rounds) ** 4 * chances
            _value(me, reached, deals(exact=False), NEXT_DEAL, self._learn)

    def average(self) -> Strategy:
        """The strategy that converges: that of all rounds so far, with the later ones counting for more."""
        return {stage: shares(played) for stage, played in self._played.items()}

    def _current(self, stage: Stage) -> Array:
        return shares(np.maximum(self._regrets[stage], 0))

    def _learn(self, stage: Stage, values: Array) -> Array:
        value: Array = (self._current(stage) * values).sum(axis=0)
        regrets = self._regrets[stage]
        regrets += values - value
        # Early regrets fade, and those for choices that looked bad fade fastest.
        kept = self.rounds**1.5 / (self.rounds**1.5 + 1)
        regrets[:] = np.maximum(kept * regrets, regrets / 2)
        return value


def best_response(strategy: Strategy, me: int, next_deal: float = NEXT_DEAL) -> float:
    """The most that player `me` can expect from a hand, knowing the strategy and its own exact strength."""
    reached = reach(me, strategy.__getitem__)
    return _value(me, reached, deals(exact=True), next_deal, lambda _stage, values: values.max(axis=0))


def _shape(stage: Stage) -> tuple[int, int, int]:
    return len(stage.choices), tree().sizes[stage], stage.buckets


def shares(weights: Array) -> Array:
    """In proportion to the weights, or evenly where there are none."""
    padded = weights + np.float32(1e-25)
    padded /= padded.sum(axis=0)
    return padded


def _histories(stage: Stage, choice: Choice) -> slice:
    """Where a choice takes the histories of a stage, among those of the next."""
    offset = tree().offsets[stage, choice]
    return slice(offset, offset + tree().sizes[stage])


@cache
def _paid() -> dict[Stage, Array]:
    """What each player has put in the pot, by history."""
    paid = {stage: np.ones((2, size, 1), np.float32) for stage, size in tree().sizes.items()}
    for stage, choice in tree().offsets:
        if following := stage.after(choice):
            paid[following][:, _histories(stage, choice)] = paid[stage]
            paid[following][stage.player, _histories(stage, choice)] += stage.price(choice)
    return paid


def reach(me: int, rival: Callable[[Stage], Array]) -> dict[Stage, Array]:
    """The chance that the rival plays so as to allow each choice, by history and by the rival's bucket."""
    arriving = {
        stage: np.ones((size, BUCKETS if stage.looked[1 - me] else 1), np.float32)
        for stage, size in tree().sizes.items()
    }
    reached = {}
    for stage in tree().sizes:
        here = arriving.pop(stage)
        if stage.player == me:
            reached[stage] = np.broadcast_to(here, (len(stage.choices), *here.shape))
        else:
            reached[stage] = here * rival(stage)
            # Arithmetic on numbers that are all but zero is very slow.
            reached[stage] *= reached[stage] > 1e-12
        for choice, chances in zip(stage.choices, reached[stage], strict=True):
            if following := stage.after(choice):
                arriving[following][_histories(stage, choice)] = chances
    return reached


def _value(
    me: int, reached: Strategy, odds: Deals, next_deal: float, choose: Callable[[Stage, Array], Array]
) -> float:
    """What the hand is worth to me, if `choose` makes one value of those of my choices at each stage."""
    worth: dict[Stage, Array] = {}
    for stage in reversed(tree().sizes):
        values, known = [], _as_known(odds, stage, me)
        for choice, chances in zip(stage.choices, reached[stage], strict=True):
            if following := stage.after(choice):
                value = worth[following][_histories(stage, choice)]
                values.append(value if stage.looked[me] else value.sum(axis=1, keepdims=True))
            else:
                values.append(_ending(me, stage, choice, chances, known, next_deal))
        worth[stage] = choose(stage, np.stack(values)) if stage.player == me else sum(values[1:], values[0])
        worth = {later: value for later, value in worth.items() if later.turn <= stage.turn + 1}
    return float(worth[START].item())


def _as_known(odds: Deals, stage: Stage, me: int) -> Deals:
    blind = tuple(axis for axis, player in enumerate((1 - me, me)) if not stage.looked[player])
    return Deals(*[chances.sum(axis=blind, keepdims=True) for chances in odds])


def _ending(me: int, stage: Stage, choice: Choice, chances: Array, odds: Deals, next_deal: float) -> Array:
    paid = _paid()[stage] + np.float32(next_deal / 2)
    paid[stage.player] += stage.price(choice)
    gain, loss, mine = paid[1 - me], -paid[me], stage.player == me
    win, tie, lose = odds
    if choice.verb == "fold":
        return np.asarray((loss if mine else gain) * (chances @ (win + tie + lose)))
    if choice.verb == "compare":
        # A tie goes against the challenger.
        win, lose = (win, lose + tie) if mine else (win + tie, lose)
    value: Array = gain * (chances @ win) + loss * (chances @ lose)
    if choice.verb != "compare":
        # At the showdown a tie splits the pot, and player 0 deals next.
        value += (gain + loss + np.float32(-next_deal if me else next_deal)) / 2 * (chances @ tie)
    return value
