from dataclasses import replace as with_fields

from hypothesis import strategies as st
from msgspec.structs import replace

from rules.blackjack import moves as m
from rules.blackjack.game import GAME
from rules.blackjack.house_rules import PRESETS
from rules.game import HUMAN, Player
from tests.rules.conformance import Conformance


class TestBlackjack(Conformance):
    game = GAME
    games = 20
    probes = (
        *(m.Bet(chips) for chips in (-1, 0, 1, 7, 1000, 10_001)),
        *(m.Bet(*stakes) for stakes in ((1, 1), (7, 0), (7, 7, 7), (600, 600), (1, None, 1))),
        *(kind() for kind in m.MOVES if kind not in (m.Bet, m.Rename, m.Reseat)),
        *(m.Reseat(1), m.Reseat(2, "basic"), m.Reseat(1, "nobody"), m.Reseat(9)),
        m.Rename("Mei"),
    )

    def disturb(self, state, seat, dice):
        if state.hole is None or state.hole_known:
            return replace(state, shoe=dice.shuffled(state.shoe))
        hole, *shoe = dice.shuffled((state.hole, *state.shoe))
        return replace(state, hole=hole, shoe=tuple(shoe))

    def secrets(self, state, seat):
        return {state.hole, *state.shoe} - set(state.face_up)


class TestAFullTable(TestBlackjack):
    game = with_fields(GAME, presets={name: rules for name, rules in PRESETS.items() if not rules.banker})
    games = 10
    moves_in_a_game = 90

    def players(self):
        return st.lists(st.sampled_from([Player(HUMAN), Player("basic")]), min_size=2, max_size=5).map(tuple)
