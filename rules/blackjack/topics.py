"""Names for what there is to learn, under which drills and statistics both keep their scores."""

from typing import Literal, Self, cast

from msgspec import Struct
from msgspec.structs import replace

from rules.blackjack.chart import Row
from rules.blackjack.house_rules import PRESETS, Rules
from rules.blackjack.odds.position import Rank
from rules.house_rules import read_changes, spelled
from rules.refusal import Refusal

# The rule keys that can change a move.
STRATEGY_KEYS = (
    "decks",
    "soft17",
    "double",
    "double_after_split",
    "split_hands",
    "resplit_aces",
    "surrender",
    "peek",
)
# A cell of the chart is learnt three times over: for two cards, for more, and for its index plays. An
# `exact` miss kept to all of those, and only the very cards that were left told against it.
Aspect = Literal["first", "long", "index", "exact"]


class Topic(Struct, frozen=True):
    # None for insurance.
    row: Row | None
    up: Rank
    aspect: Aspect = "first"

    @property
    def key(self) -> str:
        """
        >>> Topic(Row("hard", 16), 10).key, Topic(None, 1, "index").key
        ('hard-16-v-10', 'index-any-0-v-1')
        """
        hand = f"{self.row.kind}-{self.row.number}" if self.row else "any-0"
        return f"{self.aspect}-{hand}-v-{self.up}".removeprefix("first-")

    @classmethod
    def of(cls, key: str) -> Self:
        *aspect, kind, number, _v, up = key.split("-")
        row = None if kind == "any" else Row(cast("Literal['hard', 'soft', 'pair']", kind), int(number))
        return cls(row, int(up), cast("Aspect", aspect[0]) if aspect else "first")


def changed_keys(rules: Rules) -> list[str]:
    """Those in which the strategy's rules differ from their preset."""
    return [key for key in STRATEGY_KEYS if getattr(rules, key) != getattr(PRESETS[rules.table], key)]


def table_name(rules: Rules) -> str:
    """One name for all the tables that are played alike.

    >>> table_name(Rules(decks=2, surrender=False, chips=50))
    'vegas+decks=2+surrender=false'
    """
    return "+".join((rules.table, *(f"{key}={spelled(getattr(rules, key))}" for key in changed_keys(rules))))


def table_of(name: str) -> Rules | None:
    """None if the name is no table's."""
    table, *keys = name.split("+")
    if table not in PRESETS:
        return None
    changes = read_changes(PRESETS[table], dict(key.partition("=")[::2] for key in keys))
    rules = changes if isinstance(changes, Refusal) else replace(PRESETS[table], **changes)
    return None if isinstance(rules, Refusal) or (rules.surrender and not rules.peek) else rules
