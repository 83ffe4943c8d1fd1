"""Every way that a hand between two players can go, under the standard rules and with chips to spare.

Many histories lead to the same *stage*: the same turn, stake and players who have looked. The histories of a
stage are numbered, so that the solver can treat them as one array and the table needs no keys.
"""

from collections.abc import Iterable
from functools import cache
from math import log
from typing import NamedTuple

from rules.cards import Cards
from rules.zhajinhua.hands import is_special, percentile
from rules.zhajinhua.house_rules import RUNGS, Rules
from rules.zhajinhua.seats import Verb

RULES = Rules()
BUCKETS = 63


class Choice(NamedTuple):
    verb: Verb
    raised_to: int | None = None


class Stage(NamedTuple):
    #: Turns count from 0. Player 0 has the even ones, and player 1, who dealt, has the odd ones.
    turn: int
    rung: int
    looked: tuple[bool, bool]

    @property
    def player(self) -> int:
        return self.turn % 2

    @property
    def seen(self) -> bool:
        return self.looked[self.player]

    @property
    def buckets(self) -> int:
        """How many kinds of hand the player can tell apart."""
        return BUCKETS if self.seen else 1

    @property
    def choices(self) -> list[Choice]:
        """A blind player has no reason to fold, since a look is free."""
        raises = [Choice("raise", rung) for rung in RUNGS if rung > self.rung]
        return [Choice("fold" if self.seen else "look"), Choice("compare"), Choice("call"), *raises]

    def price(self, choice: Choice) -> int:
        stakes = {"look": 0, "fold": 0, "compare": 2}.get(choice.verb, 1)
        return stakes * (choice.raised_to or self.rung) * (2 if self.seen else 1)

    def after(self, choice: Choice) -> "Stage | None":
        """None if the choice ends the hand."""
        if choice.verb == "look":
            return self._replace(looked=(self.looked[0], True) if self.player else (True, self.looked[1]))
        if choice.verb in ("fold", "compare") or self.turn + 1 == 2 * RULES.laps:
            return None
        return Stage(self.turn + 1, choice.raised_to or self.rung, self.looked)

    def __str__(self) -> str:
        return "-".join([str(self.turn), str(self.rung), *("seen" if on else "blind" for on in self.looked)])


START = Stage(0, RUNGS[0], (False, False))


class Tree(NamedTuple):
    #: How many histories lead to each stage. A stage comes after all those that lead to it.
    sizes: dict[Stage, int]
    #: A choice takes history `i` of a stage to history `offset + i` of the next.
    offsets: dict[tuple[Stage, Choice], int]


@cache
def tree() -> Tree:
    """
    >>> sum(tree().sizes.values())
    120692
    """
    sizes, offsets, waiting = {}, {}, {START: 1}
    while waiting:
        stage = min(waiting)
        sizes[stage] = waiting.pop(stage)
        for choice in stage.choices:
            if following := stage.after(choice):
                offsets[stage, choice] = waiting.get(following, 0)
                waiting[following] = offsets[stage, choice] + sizes[stage]
    return Tree(sizes, offsets)


def locate(history: Iterable[Choice]) -> tuple[Stage, int]:
    """The stage that an unfinished hand has come to, and the number of its history there."""
    stage, number = START, 0
    for choice in history:
        following = stage.after(choice)
        assert following is not None
        stage, number = following, number + tree().offsets[stage, choice]
    return stage, number


def bucket(cards: Cards, rules: Rules = RULES) -> int:
    """Hands of like strength are played alike. Buckets narrow towards the top, where long hands are fought.

    2-3-5 has a bucket to itself, since it beats trips.

    >>> bucket(("2s", "3d", "5c")), bucket(("2s", "3d", "6c")), bucket(("As", "Ad", "Ac"))
    (0, 1, 62)
    """
    if is_special(rules, cards):
        return 0
    return 1 + int((BUCKETS - 1) * _stretched(percentile(rules, cards)) / _stretched(1))


def _stretched(rank: float) -> float:
    return 6 * rank - log(1 - rank / 1.0005)
