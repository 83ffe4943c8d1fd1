"""Blackjack, put together."""

from collections.abc import Sequence
from decimal import Decimal
from typing import get_args

from msgspec.structs import replace

from rules.blackjack import events as e
from rules.blackjack.bots import BOTS
from rules.blackjack.check import check
from rules.blackjack.decide import decide
from rules.blackjack.house_rules import MOST_SEATS, PRESETS, Rules
from rules.blackjack.legal import legal, to_move
from rules.blackjack.moves import MOVES
from rules.blackjack.place import ZERO
from rules.blackjack.state import State, evolve, restore, snapshot
from rules.blackjack.view import View, redact, view
from rules.cards import DECK, Cards, pile, stacked, surplus
from rules.chance import Dice
from rules.game import HUMAN, Event, Game, Player, Seat
from rules.refusal import Refusal
from rules.stats import Scoring


def start(rules: Rules, players: tuple[Player, ...], seed: str, first: Cards) -> Event | Refusal:
    if rules.banker and len(players) > 1:
        # The dealer draws against one total, and the down card is a secret.
        return Refusal("banker-seats-one")
    shoe = stacked(DECK * rules.decks, first, Dice(seed, "shoe", 0))
    chips = Decimal(rules.chips)
    others = (e.Purse(chips, chips, ZERO),) * (len(players) - 1)
    opened = e.Opened(
        rules, players, seed, 0, chips, chips, ZERO, 0, pile(shoe), first=pile(first), others=others
    )
    return surplus(first, rules.decks) or opened


def restage(s: State, events: Sequence[Event], seat: Seat | None, seed: str) -> Event:
    """Every card dealt in a finished round was shown by its end, so all of them come first again."""
    opened = snapshot(s)
    assert opened is not None
    draws = (event for event in events if isinstance(event, e.PlayerDrew | e.DealerDrew | e.HoleDealt))
    first = [event.card for event in draws if event.card]
    shoe = stacked(sorted(s.shoe), first, Dice(seed, "restage"))
    return replace(opened, seed=seed, shoe=pile(shoe), first=pile(first))


def scoring() -> Scoring[View]:
    from rules.blackjack import stats

    return Scoring(stats.count, stats.grade, public=True)


GAME = Game[Rules, State, View](
    name="blackjack",
    presets=PRESETS,
    seats=range(1, MOST_SEATS + 1),
    players=(Player(HUMAN),),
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
)
