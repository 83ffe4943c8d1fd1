"""Whether a chapter that parses is also a game that could have been played."""

from functools import reduce
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from rules.game import HUMAN, NOBODY, AnyGame, Event, State
from rules.moves import Move, parse_move
from rules.names import bad_name
from saves.problem import Problem

if TYPE_CHECKING:
    from saves.chapter import Chapter, Record

# What code that trusts its data raises when it should not have.
NONSENSE = (ArithmeticError, AssertionError, AttributeError, LookupError, TypeError, ValueError)


def play_through(game: AnyGame, chapter: "Chapter", path: Path, *, trusted: bool) -> State:
    """What the game itself wrote is only folded, so no later change of rule can spoil it. What someone has
    edited must also be just what the rules would have made of each move."""
    header, number = chapter.header, 0
    try:
        state: State = game.restore(chapter.opening)
        if len(state.players) not in game.seats or not all(
            player.kind in (HUMAN, NOBODY, *game.bots) and not (player.name and bad_name(player.name))
            for player in state.players
        ):
            raise Problem("bad-value", path, "players")
        if not any(player.human for player in state.players):
            raise Problem("bad-value", path, "players")
        if fault := game.check(state):
            raise Problem(fault, path)
        opened = state.number
        for number, record in enumerate(chapter.records, 1):
            possible = trusted or is_by_the_rules(game, state, record)
            state = reduce(game.evolve, record.events, state)
            if not possible:
                raise Problem(game.check(state) or "impossible-move", path, str(number))
            if number == 1 and header.first_round != (state.number if header.chapter > 1 else opened + 1):
                raise Problem("bad-value", path, "first_round")
        if fault := game.check(state):
            raise Problem(fault, path)
    except NONSENSE as error:
        # `evolve` judges nothing, so an event that makes no sense where it stands shows as one of these.
        raise Problem("impossible-move" if number else "position", path, str(number)) from error
    return state


def is_by_the_rules(game: AnyGame, state: State, record: "Record[Event]") -> bool:
    move = parse_move(record.move, game.moves)
    if not isinstance(move, Move) or record.seat not in range(1, len(state.players) + 1):
        return False
    # As text, since a Decimal can be equal to another and yet be spelled with a million zeros.
    outcomes = (game.decide(state, record.seat, move), game.formerly(state, move))
    return msgspec.json.encode(record.events) in map(msgspec.json.encode, outcomes)
