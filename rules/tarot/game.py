"""Tarot, put together."""

from collections.abc import Sequence
from functools import reduce
from typing import get_args

from msgspec.structs import replace

from rules.cards import Cards
from rules.chance import Dice
from rules.game import HUMAN, Event, Game, Player, Seat
from rules.refusal import Refusal
from rules.stats import Scoring
from rules.tarot import events as e
from rules.tarot.decide import decide, formerly
from rules.tarot.deck import Face
from rules.tarot.house_rules import PRESETS, Rules
from rules.tarot.legal import legal, to_move
from rules.tarot.moves import MOVES
from rules.tarot.ritual import Lying, pack
from rules.tarot.state import State, check, directions, evolve, restore, snapshot
from rules.tarot.view import View, redact, view


def start(rules: Rules, players: tuple[Player, ...], seed: str, first: Cards) -> Event | Refusal:
    if first:
        return Refusal("no-deck")
    return e.Opened(rules, players, seed, pack(map(Lying, rules.cards)))


def restage(s: State, events: Sequence[e.AnyEvent], seat: Seat | None, seed: str) -> Event:
    """The cards that were revealed come up in the same positions again, whichever are picked from the fan."""
    end, dice = reduce(evolve, events, s), Dice(seed, "restage")
    shown = end.drawn[: end.revealed]
    extras = end.faces[len(end.drawn) :]
    unseen = dice.shuffled(sorted(set(s.rules.cards) - {face.card for face in (*shown, *extras)}))
    spread = (*shown, *(Face(card, s.rules.reversals and dice.pick((False, True))) for card in unseen))
    # Cards from a real deck are not a matter of chance: they stay as they were entered.
    drawn = s.drawn if s.stage == "laid" else spread[: len(s.drawn)]
    rest = dice.shuffled(sorted(set(s.rules.cards) - {face.card for face in replace(s, drawn=drawn).faces}))
    deck = tuple(Lying(card, dice.pick(directions(s))) for card in rest)
    # Extra cards come after all of the spread's, so then those that were still face down are settled too.
    staged = () if end.stage != "turned" else (*spread[: len(end.drawn)], *extras) if extras else shown
    return snapshot(replace(s, seed=seed, deck=deck, drawn=drawn, staged=staged, staged_cut=end.cut))


def scoring() -> Scoring[View]:
    from rules.tarot import stats

    return Scoring(stats.count, stats.grade)


GAME = Game[Rules, State, View](
    name="tarot",
    presets=PRESETS,
    seats=range(1, 2),
    players=(Player(HUMAN),),
    bots={},
    moves=MOVES,
    opening=e.Opened,
    events=get_args(e.AnyEvent),
    formerly=formerly,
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
    played_once=True,
    concluded=lambda s: view(s, None).finished,
)
