"""The duel, put together."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.cards import Cards
from rules.duel import events as e
from rules.duel.bots import BOTS
from rules.duel.decide import decide
from rules.duel.house import TABLES, Rules
from rules.duel.legal import legal, to_move
from rules.duel.moves import MOVES
from rules.duel.state import State, begin, carry, check, evolve
from rules.duel.view import View, seen, view
from rules.game import HUMAN, Event, Game, Player, Seat
from rules.refusal import Refusal


def start(rules: Rules, players: tuple[Player, ...], seed: str, first: Cards) -> Event | Refusal:
    return Refusal("no-deck") if first else e.Opened(rules, players, seed)


def restage(s: State, events: Sequence[Event], seat: Seat | None, seed: str) -> Event:
    """Nothing is dealt in a duel, so only the bots' dice change."""
    opened = carry(s)
    assert opened is not None
    return replace(opened, seed=seed)


GAME = Game[Rules, State, View](
    name="duel",
    tables=TABLES,
    seats=range(2, 3),
    players=(Player(HUMAN), Player("tricky")),
    bots=BOTS,
    moves=MOVES,
    opening=e.Opened,
    events=e.EVENTS,
    start=start,
    begin=begin,
    to_move=to_move,
    legal=legal,
    decide=decide,
    evolve=evolve,
    view=view,
    seen=seen,
    carry=carry,
    check=check,
    restage=restage,
)
