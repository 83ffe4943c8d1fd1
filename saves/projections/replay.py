"""A past round as one seat saw it, ready to be stepped through. It lets out only views."""

import secrets
from functools import partial, reduce
from itertools import accumulate, takewhile
from typing import Any, Generic, NamedTuple, TypeVar

from rules.game import AnyGame, Beat, Event, Game, Seat, State, viewer_of
from rules.moves import Legal, Move, parse_move
from rules.practice import Turn, try_again
from rules.stats import Grade
from saves.chapter import Record
from saves.projections import stats
from saves.projections.rounds import Round
from saves.saved_game import SavedGame

V = TypeVar("V")


class Decision(NamedTuple):
    """A person's move, and the place in the replay just before it. Its `move` is None if it is not the
    viewer's own and the game has secrets, since its text may name a card that is still face down."""

    place: int
    turn: int
    seat: Seat
    move: Move | None


def _after(game: AnyGame, state: State, record: Record[Event]) -> State:
    return reduce(game.evolve, record.events, state)


class RoundReplay(Generic[V]):
    """Place 0 is before the round, and place N is just after its Nth seen event."""

    def __init__(self, game: Game[Any, Any, V], played: Round) -> None:
        self._game, self._round = game, played
        # Seats may change hands as a round is dealt, and after it. Those later changes are no part of it.
        states = [*accumulate(played.records, partial(_after, game), initial=played.before)]
        self.players = states[1].players
        kept = len([*takewhile(lambda state: state.players == self.players, states[1:])])
        self.number, self.first_move, self.skipped = played.number, played.first_move, played.skipped
        self.at = played.records[0].at
        #: Whose eyes it is seen through. Where people shared the table, it shows what all of them saw.
        self.viewer = viewer_of(self.players, played.company or self.players)
        # A game that is played once may have a snapshot at any step, so that does not show that it is over.
        over = game.concluded(played.after) if game.played_once else game.snapshot(played.after)
        #: A round that is still being played cannot be tried again: that would show its next cards.
        self.finished = bool(over and not played.skipped)
        self.beats: list[Beat[V]] = []
        self.decisions: list[Decision] = []
        self._befores, viewer = states, self.viewer
        for turn, (state, record) in enumerate(zip(states, played.records[:kept], strict=False)):
            afterwards = turn and not game.played_once and game.snapshot(state)
            if self.players[record.seat - 1].human and not record.absent and not afterwards:
                move = parse_move(record.move, game.moves) if self.is_graded(record.seat) else None
                self.decisions.append(
                    Decision(len(self.beats), turn, record.seat, move if isinstance(move, Move) else None)
                )
            self.beats += game.beats(state, record.events, viewer, record.moved_for)
        start = played.before if played.number else states[1]
        cleared = game.snapshot(start)
        self._start: V = game.view(game.restore(cleared) if cleared else start, viewer)

    def is_graded(self, seat: Seat) -> bool:
        return seat == self.viewer or self._game.scoring().public

    def position(self, decision: Decision) -> tuple[V, Legal]:
        """What its maker saw and could do, for a decision whose move is known."""
        assert decision.move
        before = self._befores[decision.turn]
        return self._game.view(before, decision.seat), self._game.legal(before, decision.seat)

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

    def grades(self, standard: str = "") -> dict[int, Grade]:
        """The coach's word on the decisions whose moves are known, by turn. It may be slow."""
        found = {}
        for decision in self.decisions:
            before, record = self._befores[decision.turn], self._round.records[decision.turn]
            graded = stats.grade(self._game, before, record, decision.seat if decision.move else None)
            if graded and (graded := graded.by.get(standard, graded)).verdict:
                found[decision.turn] = graded
        return found

    def try_from(self, decision: Decision, title: str) -> SavedGame | None:
        """A practice table just before a decision; None if no other deal would have looked the same."""
        game, turns = self._game, []
        for record in self._round.records:
            move = parse_move(record.move, game.moves)
            if not isinstance(move, Move):
                return None
            turns.append(Turn(record.seat, move, record.events))
        again = try_again(game, self._round.before, turns, decision.turn, self.viewer, secrets.token_hex(16))
        if again is None:
            return None
        return SavedGame.new(game, again[0], title, practice=True, retry=True, turns=again[1])
