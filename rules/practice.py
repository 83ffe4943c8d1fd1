"""Trying a finished round again from one of its moves."""

from collections.abc import Sequence

from msgspec import Struct

from rules.game import AnyGame, Event, Events, Seat, State
from rules.moves import Move

# Shuffling the unseen cards can change a public fact, such as who lost a compare. Then we shuffle again.
MOST_SHUFFLES = 5000


class Turn(Struct, frozen=True):
    """One move, and what came of it."""

    seat: Seat
    move: Move
    events: Events


def try_again(
    game: AnyGame, before: State, turns: Sequence[Turn], keep: int, seat: Seat | None, seed: str
) -> tuple[Event, list[Turn]] | None:
    """A new game that looks to `seat` just as the round did after its first `keep` turns.

    `before` is the state before the round, and `turns` is the whole of it. The result is an opening and
    those turns played anew, or None if no shuffle of the unseen cards gave the same picture.
    """
    happened = [event for turn in turns for event in turn.events]
    for attempt in range(MOST_SHUFFLES):
        opening = game.restage(before, happened, seat, f"{seed}-{attempt}")
        state, again = game.begin(opening), []
        for turn in turns[:keep]:
            result = game.step(state, turn.seat, turn.move)
            if not isinstance(result, tuple) or _seen(game, result[1], seat) != _seen(
                game, turn.events, seat
            ):
                break
            state = result[0]
            again.append(Turn(turn.seat, turn.move, result[1]))
        else:
            return opening, again
    return None


def _seen(game: AnyGame, events: Events, seat: Seat | None) -> list[Event | None]:
    return [game.seen(event, seat) for event in events]
