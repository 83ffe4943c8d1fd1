from hypothesis import strategies as st
from msgspec.structs import replace

from rules.cards import DECK
from rules.game import HUMAN, Player
from rules.moves import is_housekeeping, kinds
from rules.zhajinhua import moves as m
from rules.zhajinhua.game import GAME
from tests.rules.conformance import Conformance, any_legal_move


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
        *(kind(seat) for kind in (m.SitOut, m.SitIn, m.Leave) for seat in (None, 0, 1, 3, 7)),
        *(m.Show(), m.Rebuy(), m.End(), m.Join("Mei"), m.Rename(""), m.Add("bold"), m.Add("human")),
        *(m.AddChair(), m.Add("bold", 2), m.Add("bold", 6)),
    )
    may_know = staticmethod(may_know)

    @staticmethod
    def pick(legal, dice):
        return any_legal_move([move for move in legal if move != m.Show()], dice)

    def players(self):
        return st.lists(st.sampled_from([Player(HUMAN), Player("bold")]), min_size=2, max_size=6).map(tuple)

    def disturb(self, state, seat, dice):
        known = self.may_know(state, seat)
        cards = iter(dice.shuffled(sorted(self.secrets(state, seat))))
        hands = (
            hand if n in known else tuple(next(cards) for _ in hand) for n, hand in enumerate(state.hands, 1)
        )
        return replace(state, hands=tuple(hands))

    def secrets(self, state, seat):
        return set(DECK).difference(*(state.hands[n - 1] for n in self.may_know(state, seat) if n))


class TestAnEvening(TestZhaJinHua):
    """The same laws, while cards are shown and players come and go."""

    games = 15

    @staticmethod
    def pick(legal, dice):
        ends = dice.random() < 0.05
        chores = [each for each in legal if is_housekeeping(each) and (ends or kinds([each]) != (m.End,))]
        return any_legal_move(chores if chores and dice.random() < 0.6 else legal, dice)

    @staticmethod
    def may_know(state, seat):
        own = {seat} if state.phase != "playing" else set()
        return own | {owner for owner, viewer in state.known if viewer in (None, seat)}
