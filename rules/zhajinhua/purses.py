"""What each player has bought and shown, in a chair or gone from the table. All of it is public."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules.cards import Pile, unpile
from rules.game import NOBODY, Player
from rules.zhajinhua.hands import strength
from rules.zhajinhua.house_rules import MOST_SEATS, Rules

Seat = Annotated[int, Meta(ge=1, le=MOST_SEATS)]
Chips = Annotated[int, Meta(ge=0, le=10**15)]
# How many bots there are of each kind: one more than can sit with a person, so a new one is always free.
CAST = MOST_SEATS


class Purse(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    bought: Chips = 0
    #: The best hand that the whole table saw. Any other would give away what was folded, or a bluff.
    best: Pile = ""
    resting: bool = False

    def having_shown(self, rules: Rules, cards: Pile) -> "Purse":
        best = max(
            filter(None, (self.best, cards)), key=lambda hand: strength(rules, unpile(hand)), default=""
        )
        return replace(self, best=best)


class Gone(Struct, frozen=True, forbid_unknown_fields=True):
    """Someone who has left. They stay on the scoreboard, and their chips wait for them."""

    seat: Seat
    player: Player
    chips: Chips
    purse: Purse


def same(one: Player, other: Player) -> bool:
    return (one.kind, one.name.casefold(), one.number) == (other.kind, other.name.casefold(), other.number)


def returning(gone: Sequence[Gone], player: Player) -> Gone | None:
    return next((each for each in gone if same(each.player, player)), None)


def numbered(players: Sequence[Player]) -> tuple[Player, ...]:
    """Gives each nameless bot its number, so that it stays who it is when another of its kind leaves.

    >>> [each.number for each in numbered([Player("bold"), Player("human"), Player("bold", number=1)])]
    [2, 0, 1]
    """
    result = list(players)
    for i, player in enumerate(players):
        if not (player.human or player.kind == NOBODY or player.name or player.number):
            result[i] = new_bot(player.kind, result, ())
    return tuple(result)


def new_bot(kind: str, players: Sequence[Player], gone: Sequence[Gone]) -> Player:
    """One of this kind who has not played yet or, when all have, the one who has been away longest."""
    away = [each.player for each in gone]
    free = [bot for n in range(1, CAST + 1) if (bot := Player(kind, number=n)) not in players]
    return min(free, key=lambda bot: away.index(bot) if bot in away else -1)
