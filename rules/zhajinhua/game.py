"""Zha Jin Hua, put together."""

from collections.abc import Sequence
from typing import get_args

from msgspec.structs import replace

from rules.cards import DECK, Cards, pile, surplus
from rules.chance import Dice
from rules.game import HUMAN, Event, Game, Player, Seat, Simulation
from rules.refusal import Refusal
from rules.stats import Scoring
from rules.zhajinhua import events as e
from rules.zhajinhua.bots import BOTS
from rules.zhajinhua.decide import decide
from rules.zhajinhua.evolve import evolve
from rules.zhajinhua.house_rules import MOST_SEATS, PRESETS, Rules
from rules.zhajinhua.legal import legal, to_move
from rules.zhajinhua.moves import MOVES
from rules.zhajinhua.state import State, check, restore, snapshot
from rules.zhajinhua.tallies import BLANK, stored
from rules.zhajinhua.upgrades import from_format_1
from rules.zhajinhua.view import View, redact, view


def start(rules: Rules, players: tuple[Player, ...], seed: str, first: Cards) -> Event | Refusal:
    count = len(players)
    # Each hand is dealt from a whole deck, so a card of `first` may come again in a later one.
    for i in range(0, len(first), 3 * count):
        if refusal := surplus(first[i : i + 3 * count], 1):
            return refusal
    dealer = count if first else 1 + Dice(seed, "dealer").below(count)
    blank = (stored(BLANK),) * count
    return e.Opened(rules, players, seed, 0, dealer, (rules.chips,) * count, blank, blank, pile(first))


def restage(s: State, events: Sequence[Event], seat: Seat | None, seed: str) -> Event:
    opened = snapshot(s)
    assert opened is not None
    known = {
        told.seat
        for event in events
        if isinstance(told := redact(event, seat), e.Looked | e.Shown) and told.cards
    }
    kept = [event.card if event.seat in known else None for event in events if isinstance(event, e.Dealt)]
    others = iter(Dice(seed, "restage").shuffled(card for card in DECK if card not in kept))
    return replace(opened, seed=seed, unshown=(), first=pile(card or next(others) for card in kept))


def scoring() -> Scoring[View]:
    from rules.zhajinhua import stats

    return Scoring(stats.count, stats.grade)


def simulation() -> Simulation[Rules]:
    from rules.zhajinhua import simulate

    return Simulation(simulate.BATCH, simulate.play_out)


GAME = Game[Rules, State, View](
    name="zhajinhua",
    presets=PRESETS,
    seats=range(2, MOST_SEATS + 1),
    players=(Player(HUMAN), Player("cautious"), Player("bold"), Player("expert")),
    bots=BOTS,
    moves=MOVES,
    opening=e.Opened,
    events=get_args(e.AnyEvent),
    upgrades={1: from_format_1},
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
