from msgspec.structs import replace

from rules.blackjack import moves as m
from rules.blackjack.game import GAME
from tests.rules.conformance import Conformance


class TestBlackjack(Conformance):
    game = GAME
    games = 35
    probes = (
        *(m.Bet(chips) for chips in (-1, 0, 1, 7, 1000, 10_001)),
        *(kind() for kind in m.MOVES if kind is not m.Bet),
    )

    def disturb(self, state, seat, dice):
        if state.hole is None or state.hole_known:
            return replace(state, shoe=dice.shuffled(state.shoe))
        hole, *shoe = dice.shuffled((state.hole, *state.shoe))
        return replace(state, hole=hole, shoe=tuple(shoe))

    def secrets(self, state, seat):
        return {state.hole, *state.shoe} - set(state.face_up)
