from hypothesis import strategies as st
from msgspec.structs import replace

from rules.duel.cards import without
from rules.duel.game import GAME
from rules.duel.moves import Play, Rematch
from rules.game import HUMAN, Player
from tests.rules.conformance import Conformance


class TestDuel(Conformance):
    game = GAME
    games = 15
    probes = (*map(Play, "01234567R"), Rematch())

    def players(self):
        player = st.sampled_from([Player(HUMAN), Player("random")])
        return st.tuples(player, player)

    def disturb(self, state, seat, dice):
        hands, down = list(state.hands), list(state.down)
        for i in (0, 1):
            if down[i] and i + 1 != seat:
                held = tuple(sorted((*hands[i], down[i])))
                down[i] = dice.pick(without(held, [down[i]]))
                hands[i] = without(held, [down[i]])
        return replace(state, hands=tuple(hands), down=tuple(down))

    def secrets(self, state, seat):
        """The cards 1 and 2 read like seats, so for them the word to look for is the field's name."""
        hidden = {card for owner, card in enumerate(state.down, 1) if card and owner != seat}
        return {"card", *hidden} - {"1", "2"} if hidden else set()
