"""The duel, put together."""

from collections.abc import Sequence
from typing import get_args

from msgspec.structs import replace

from rules.cards import Cards
from rules.duel import events as e
from rules.duel.bots import BOTS
from rules.duel.decide import decide
from rules.duel.house_rules import PRESETS, Rules
from rules.duel.legal import legal, to_move
from rules.duel.moves import MOVES
from rules.duel.state import State, check, evolve, restore, snapshot
from rules.duel.view import View, redact, view
from rules.game import HUMAN, Event, Game, Player, Seat, Simulation
from rules.refusal import Refusal
from rules.stats import Scoring


def start(rules: Rules, players: tuple[Player, ...], seed: str, first: Cards) -> Event | Refusal:
    return Refusal("no-deck") if first else e.Opened(rules, players, seed)


def restage(s: State, events: Sequence[Event], seat: Seat | None, seed: str) -> Event:
    """Nothing is dealt in a duel, so only the bots' dice change."""
    opened = snapshot(s)
    assert opened is not None
    return replace(opened, seed=seed)


def scoring() -> Scoring[View]:
    from rules.duel import stats

    return Scoring(stats.count, stats.grade)


def simulation() -> Simulation[Rules]:
    from rules.duel import simulate

    return Simulation(simulate.BATCH, simulate.play_out)


GAME = Game[Rules, State, View](
    name="duel",
    presets=PRESETS,
    seats=range(2, 3),
    players=(Player(HUMAN), Player("tricky")),
    bots=BOTS,
    moves=MOVES,
    opening=e.Opened,
    events=get_args(e.AnyEvent),
    start=start,
    restore=restore,
    to_move=to_move,
    legal=legal,
    decide=decide,
    evolve=evolve,
    view=view,
    redact=redact,
    snapshot=snapshot,
    check=check,
    restage=restage,
    scoring=scoring,
    simulation=simulation,
)
