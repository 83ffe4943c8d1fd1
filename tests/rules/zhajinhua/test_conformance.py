from hypothesis import strategies as st
from msgspec.structs import replace

from rules.cards import DECK
from rules.game import HUMAN, Player
from rules.zhajinhua import moves as m
from rules.zhajinhua.game import GAME
from tests.rules.conformance import Conformance


def may_know(state, seat):
    """Whose cards a seat may know, worked out from the rule book and not from the state's own list."""
    if state.phase == "playing":
        return {seat} if seat and state.seats[seat - 1].looked else set()
    known = {seat} | {place.seat for place in state.seats if place.bonus > 0}
    known |= {other for pair in state.compared if seat in pair for other in pair}
    if state.ending == "showdown":
        known |= {p.seat for p in state.seats if p.last and p.last.lap == state.lap and stayed(p)}
    elif state.ending == "compare":
        known |= set(state.compared[-1])
    elif state.ending == "all-in":
        known |= {other for pair in state.compared if pair[0] == state.compared[-1][0] for other in pair}
    return known


def stayed(place):
    return place.last.move not in ("fold", "all-in") and place.beaten_by is None


class TestZhaJinHua(Conformance):
    game = GAME
    probes = (
        *(m.Raise(rung) for rung in (0, 1, 2, 3, 5, 10)),
        *(m.Compare(seat) for seat in (-1, 0, 1, 2, 6, 7)),
        *(m.Deal(), m.Look(), m.Call(), m.Fold(), m.AllIn()),
    )

    def players(self):
        return st.lists(st.sampled_from([Player(HUMAN), Player("bold")]), min_size=2, max_size=6).map(tuple)

    def disturb(self, state, seat, dice):
        known = may_know(state, seat)
        cards = iter(dice.shuffled(sorted(self.secrets(state, seat))))
        hands = (
            hand if n in known else tuple(next(cards) for _ in hand) for n, hand in enumerate(state.hands, 1)
        )
        return replace(state, hands=tuple(hands))

    def secrets(self, state, seat):
        return set(DECK).difference(*(state.hands[n - 1] for n in may_know(state, seat) if n))
