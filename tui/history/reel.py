"""A past round as one seat saw it, ready to be stepped through. Like `Table`, it lets out only views."""

import secrets
from functools import reduce
from typing import Any, Generic, NamedTuple, TypeVar

from rules.game import Beat, Seat, State
from rules.moves import Move, parse_move
from rules.practice import Turn, try_again
from rules.stats import Grade
from saves.names import LONGEST_NAME
from saves.rounds import Round
from saves.saved_game import SavedGame
from tui.history import ledger
from tui.history.terms import terms_of
from tui.host import Host
from tui.table import Table

V = TypeVar("V")


class Decision(NamedTuple):
    """A person's move, and the place in the reel just before it. Its `move` is None unless it is the viewer's
    own, since the text of another's may name a card that is still face down."""

    place: int
    turn: int
    seat: Seat
    move: Move | None


class Reel(Generic[V]):
    """Place 0 is before the round, and place N is just after its Nth seen event."""

    def __init__(self, host: Host[V], played: Round) -> None:
        game = host.game
        self._game, self._round = game, played
        self.number, self.first_move, self.skipped = played.number, played.first_move, played.skipped
        self.at = played.records[0].at
        self.seating = host.seating(played.before.players)
        # A tarot reading can be carried at any step, and is over only once it is shelved.
        shelved = host.facts(game.view(played.after, self.seating.viewer)).get("finished", True)
        #: A round that is still being played cannot be tried again: that would show its next cards.
        self.finished = bool(game.snapshot(played.after) and shelved and not played.skipped)
        self.beats: list[Beat[V]] = []
        self.decisions: list[Decision] = []
        self._befores: list[State] = []
        viewer, state = self.seating.viewer, played.before
        for turn, record in enumerate(played.records):
            if record.seat in self.seating.people:
                move = parse_move(record.move, game.moves) if record.seat == viewer else None
                self.decisions.append(
                    Decision(len(self.beats), turn, record.seat, move if isinstance(move, Move) else None)
                )
            self._befores.append(state)
            self.beats += game.beats(state, record.events, viewer)
            state = reduce(game.evolve, record.events, state)
        cleared = game.snapshot(played.before)
        self._start: V = game.view(game.restore(cleared) if cleared else played.before, viewer)

    def view(self, place: int) -> V:
        return self.beats[place - 1].view if place else self._start

    @property
    def first_stop(self) -> int:
        """The first real decision: before that the table is bare."""
        return self.stop_after(0)

    def stop_after(self, place: int) -> int:
        """The place of the next decision, or the end."""
        return next((each.place for each in self.decisions if each.place > place), len(self.beats))

    def stop_before(self, place: int) -> int:
        return next((each.place for each in reversed(self.decisions) if each.place < place), 0)

    def decision(self, move: int | None) -> Decision | None:
        """The one that was this move, counted through the whole save."""
        return next((each for each in self.decisions if self.first_move + each.turn == move), None)

    def grades(self) -> dict[int, Grade]:
        """The coach's word on the viewer's decisions, by turn. It may be slow."""
        found = {}
        for decision in self.decisions:
            before, record = self._befores[decision.turn], self._round.records[decision.turn]
            graded = ledger.grade(self._game, before, record, self.seating.viewer)
            if graded and graded.verdict:
                found[decision.turn] = graded
        return found

    def try_from(self, decision: Decision, name: str) -> Table[Any] | None:
        """A practice table just before a decision; None if no other deal would have looked the same."""
        game, turns = self._game, []
        for record in self._round.records:
            move = parse_move(record.move, game.moves)
            if not isinstance(move, Move):
                return None
            turns.append(Turn(record.seat, move, record.events))
        again = try_again(
            game, self._round.before, turns, decision.turn, self.seating.viewer, secrets.token_hex(16)
        )
        if again is None:
            return None
        title = terms_of(game.name).again.format(name=name[: LONGEST_NAME - 40].rstrip(), number=self.number)
        return Table(SavedGame.new(game, again[0], title, practice=True, turns=again[1]))
