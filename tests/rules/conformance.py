"""The suite that every game runs. A game subclasses `Conformance` and fills in its first few members."""

import datetime
import functools
import operator
import re

import msgspec
import pytest
import tomli
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.chance import Dice
from rules.house_rules import Between, allowed
from rules.moves import Choice, allows, of_play, parse_move
from rules.practice import Turn, try_again
from rules.refusal import Refusal

WORDS = ("", "why?", "阿明 [/] 🙂", 'two\nlines, "quoted"')


@st.composite
def any_rules(draw, game):
    """A table with any of its keys changed. Small numbers are favoured, since short stacks are hard."""
    rules = draw(st.sampled_from(list(game.presets.values())))
    for key in rules.open_keys():
        values = allowed(rules, key)
        if not isinstance(values, Between):
            value = st.sampled_from(values)
        elif isinstance(getattr(rules, key), float):
            value = st.floats(values.low, values.high)
        else:
            small = st.integers(values.low, min(values.high, values.low + 40))
            value = small | st.integers(values.low, values.high)
        changed = rules.changed({key: draw(st.just(getattr(rules, key)) | value)})
        rules = rules if isinstance(changed, Refusal) else changed
    return rules


def any_legal_move(legal, dice):
    """Each kind of move is as likely as any other, however many forms it has. Housekeeping comes last."""
    by_verb = {}
    for entry in of_play(legal) or legal:
        by_verb.setdefault(str(entry).split()[0], []).append(entry)
    entry = dice.pick(dice.pick(list(by_verb.values())))
    if not isinstance(entry, Choice):
        return entry
    if entry.among:
        return dice.pick(entry.among)
    if msgspec.structs.fields(entry.kind)[0].type is datetime.date:
        return entry.kind(datetime.date(2026, 12, 1 + dice.below(31)))
    if not entry.ranges:
        return entry.kind(dice.pick(WORDS))
    return entry.kind(*(dice.pick(span[: dice.pick([5, 20, len(span)])]) for span in entry.ranges))


def random_play(game, opening, dice, length, pick=any_legal_move):
    """Yields the state before, the turn and the state after, for random legal moves."""
    state = game.restore(opening)
    for _ in range(length):
        if not game.to_move(state):
            return
        seat = dice.pick(game.to_move(state))
        move = pick(game.legal(state, seat), dice)
        result = game.step(state, seat, move)
        assert not isinstance(result, Refusal), (move, result)
        yield state, Turn(seat, move, result[1]), result[0]
        state = result[0]


@functools.cache
def random_game(suite, rules, players, number):
    """Each law is tried on the same games, so they are played once."""
    opening = suite.game.start(rules, players, f"secret-seed-{number}", ())
    dice = Dice(str(number), "test")
    return opening, tuple(random_play(suite.game, opening, dice, suite.moves_in_a_game, suite.pick))


def words_in(value):
    return set(re.findall(r"[\w-]+", msgspec.json.encode(value).decode()))


class Conformance:
    game = None
    #: Moves to try in every position, legal there or not.
    probes = ()
    moves_in_a_game = 60
    games = 25
    pick = staticmethod(any_legal_move)

    def players(self):
        return st.just(self.game.players)

    def disturb(self, state, seat, dice):
        """The same state, with all that is hidden from the seat changed."""
        raise NotImplementedError

    def secrets(self, state, seat):
        """Words, such as cards, that the seat cannot have been told in the move that led here."""
        raise NotImplementedError

    @pytest.fixture
    def for_random_games(self):
        def run(test):
            @settings(max_examples=self.games)
            @given(any_rules(self.game), self.players(), st.integers(0, 10**6))
            def each(rules, players, number):
                test(*random_game(type(self), rules, players, number), Dice(str(number), "law"))

            each()

        return run

    def watchers(self, state):
        return [None, *range(1, len(state.players) + 1)]

    def test_the_invariants_hold_after_every_step(self, for_random_games):
        @for_random_games
        def _(opening, steps, dice):
            assert self.game.check(self.game.restore(opening)) is None
            for _before, _turn, after in steps:
                assert self.game.check(after) is None
                hash(after)  # Immutable all the way down, so no refusal can have changed it.

    def test_legal_agrees_with_decide(self, for_random_games):
        assert {type(move) for move in self.probes} == set(self.game.moves)

        @for_random_games
        def _(opening, steps, dice):
            for state, _turn, _after in steps[::2]:
                for seat in range(1, len(state.players) + 1):
                    legal = self.game.legal(state, seat)
                    assert bool(legal) == (seat in self.game.to_move(state))
                    for move in self.probes:
                        refused = isinstance(self.game.decide(state, seat, move), Refusal)
                        assert refused != allows(legal, move), move

    def test_replay_gives_the_same_game_back(self, for_random_games):
        @for_random_games
        def _(opening, steps, dice):
            events = [event for _before, turn, _after in steps for event in turn.events]
            assert self.game.replay(opening, events) == steps[-1][2]

    def test_a_carried_game_goes_on_as_the_original_does(self, for_random_games):
        @for_random_games
        def _(opening, steps, dice):
            assert self.game.snapshot(self.game.restore(opening)) == opening
            for before, turn, after in steps:
                if (carried := self.game.snapshot(before)) is not None:
                    assert self.game.check(self.game.restore(carried)) is None
                    state, events = self.game.step(self.game.restore(carried), turn.seat, turn.move)
                    assert events == turn.events
                    assert self.game.snapshot(state) == self.game.snapshot(after)
                    assert self.game.snapshot(state) is not None or state == after

    def test_every_event_survives_toml_and_every_move_its_text(self, for_random_games):
        stored = functools.reduce(operator.or_, self.game.events, self.game.opening)

        @for_random_games
        def _(opening, steps, dice):
            events = [opening, *(event for _before, turn, _after in steps for event in turn.events)]
            events += filter(None, [self.game.snapshot(steps[-1][0]), self.game.snapshot(steps[-1][2])])
            text = tomli_w.dumps({"events": msgspec.to_builtins(events)})
            assert msgspec.convert(tomli.loads(text)["events"], list[stored]) == events
            for _before, turn, _after in steps:
                assert parse_move(str(turn.move), self.game.moves) == turn.move

    def test_nothing_hidden_leaks(self, for_random_games):
        @for_random_games
        def _(opening, steps, dice):
            for _before, turn, state in steps:
                seat = dice.pick(self.watchers(state))
                other = msgspec.structs.replace(self.disturb(state, seat, dice), seed="another")
                assert self.game.view(other, seat) == self.game.view(state, seat)
                if seat is not None:
                    assert self.game.legal(other, seat) == self.game.legal(state, seat)
                told = words_in([self.game.redact(event, seat) for event in (opening, *turn.events)])
                assert not told & {state.seed, *self.secrets(state, seat)}

    def test_a_finished_round_can_be_tried_again_from_any_move(self, for_random_games):
        tried = []

        @for_random_games
        def _(opening, steps, dice):
            rounds = {}
            for step in steps:
                rounds.setdefault(step[2].number, []).append(step)
            finished = [r for n, r in rounds.items() if n and self.game.snapshot(r[-1][2]) is not None]
            for played in finished[:3]:
                keep, seat = dice.below(len(played)), dice.pick(self.watchers(played[0][0]))
                turns = [turn for _before, turn, _after in played]
                again, kept = try_again(self.game, played[0][0], turns, keep, seat, "new")
                state = self.game.replay(again, [event for turn in kept for event in turn.events])
                assert self.game.check(state) is None
                assert played[0][0].seed not in words_in(again)
                if keep:
                    assert self.game.view(state, seat) == self.game.view(played[keep][0], seat)
                tried.append(keep)

        assert tried
