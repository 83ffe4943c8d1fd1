"""Trying a finished round again from one of its moves."""

from collections.abc import Sequence

from msgspec import Struct

from rules.game import AnyGame, Event, Events, Seat, State
from rules.moves import Move
from rules.refusal import Refusal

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
        again = _played_alike(game, game.restore(opening), turns[:keep], seat)
        if again is not None:
            return opening, again
    return None


def _played_alike(game: AnyGame, state: State, turns: Sequence[Turn], seat: Seat | None) -> list[Turn] | None:
    """The same moves made anew, or None if `seat` would see one of them turn out otherwise."""
    again = []
    for turn in turns:
        result = game.step(state, turn.seat, turn.move)
        if isinstance(result, Refusal):
            return None
        as_stored = game.formerly(state, turn.move) == turn.events
        state, events = result
        if _seen(game, events, seat) != _seen(game, turn.events, seat) and not as_stored:
            return None
        again.append(Turn(turn.seat, turn.move, events))
    return again


def _seen(game: AnyGame, events: Events, seat: Seat | None) -> list[Event | None]:
    return [game.redact(event, seat) for event in events]
