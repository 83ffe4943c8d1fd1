from datetime import date

from msgspec.structs import replace

from rules.tarot import moves as m
from rules.tarot.deck import Face
from rules.tarot.game import GAME
from rules.tarot.ritual import Lying
from rules.tarot.state import directions
from tests.rules.conformance import Conformance


class TestTarot(Conformance):
    game = GAME
    games = 8
    moves_in_a_game = 25
    probes = (
        *(m.Ask("why?"), m.Note(""), m.Add("so")),
        *(m.Shuffle(), m.Gather(), m.Stack(), m.Turn(), m.Reveal(), m.Auto()),
        *(m.Swirl(way) for way in (None, "clockwise", "counterclockwise")),
        *(m.Cut(*sizes) for sizes in ((), (7,), (7, 6), (4, 9), (15, 48), (15, 49))),
        *(m.Draw(number) for number in (None, -1, 0, 1, 22, 78, 79)),
        *(m.Lay("fool"), m.Lay("sun", "reversed"), m.Lay("ace-of-cups"), m.Lay("joker"), m.Unlay()),
        *(m.Clarify(number) for number in (0, 1, 3, 13)),
        *(m.CutCard(), m.BottomCard(), m.Client("Mei"), m.Date(date(2026, 12, 30))),
        *(m.Revise(0, 0, " so"), m.Revise(2, 1), m.Revise(99, 0, "so")),
    )

    def disturb(self, state, seat, dice):
        cards = iter(dice.shuffled(sorted(self.secrets(state, seat))))
        face_down = [Face(next(cards), not face.reversed) for face in state.drawn[state.revealed :]]
        deck = tuple(Lying(card, dice.pick(directions(state))) for card in cards)
        return replace(state, deck=deck, drawn=(*state.drawn[: state.revealed], *face_down))

    def secrets(self, state, seat):
        return {lying.card for lying in state.deck} | {face.card for face in state.drawn[state.revealed :]}
