"""The state of a table, and how each event changes it."""

from decimal import Decimal
from typing import Any, Literal, Self, assert_never

from msgspec.structs import replace

from rules import game
from rules.blackjack import events as e
from rules.blackjack.hands import Hand, count
from rules.blackjack.house_rules import Rules
from rules.blackjack.place import Place
from rules.cards import DECK, Card, Cards, pile, still_to_come, unpile
from rules.game import Seat
from rules.tuples import replaced

#: A round begins with its first bet. It is `betting` until every seat has bet or sat out.
Phase = Literal["between", "betting", "dealing", "insurance", "playing"]


class State(game.State, frozen=True):
    rules: Rules
    seats: tuple[Place, ...]
    shoe: Cards
    discards: Cards
    first: Cards
    # The round in play, or the last one, which stays on the table until the next begins.
    phase: Phase = "between"
    # The seat whose hand is being played or insured.
    turn: Seat = 1
    dealer: Cards = ()
    hole: Card | None = None
    peeked: bool = False
    # Whether the shoe ran out while the hole card lay on the table, as the only card not yet seen.
    hole_known: bool = False
    called_off: bool = False

    def at(self, seat: Seat) -> Place:
        return self.seats[seat - 1]

    def with_chips(self, chips: int) -> Self:
        """The same table, if every seat had sat down with so many."""
        return replace(self, seats=(Place.fresh(chips),) * len(self.seats))

    @property
    def face_up(self) -> Cards:
        return (*[card for place in self.seats for hand in place.hands for card in hand.cards], *self.dealer)

    @property
    def shuffle_due(self) -> bool:
        """Whether the cut card has come out, so that the next round starts with a shuffle."""
        size = len(DECK) * self.rules.decks
        dealt = size - len(self.shoe)
        return dealt > 0 and dealt >= self.rules.penetration * size


def restore(o: e.Opened) -> State:
    first = Place(o.chips, o.bought, o.won, (o.last_bet, *o.more_bets) if o.last_bet else ())
    others = (Place(each.chips, each.bought, each.won, each.last_bets) for each in o.others)
    piles = unpile(o.shoe), unpile(o.discards), unpile(o.first)
    return State(o.rules, o.players, o.seed, o.round, (first, *others), *piles)


def snapshot(s: State) -> e.Opened | None:
    if s.phase != "between":
        return None
    one, *others = (e.Purse(each.chips, each.bought, each.won, each.last_bets) for each in s.seats)
    last_bet, *more_bets = one.last_bets or (0,)
    purse = one.chips, one.bought, one.won, last_bet
    piles = pile(s.shoe), pile(s.discards + s.face_up), pile(s.first)
    return e.Opened(s.rules, s.players, s.seed, s.number, *purse, *piles, tuple(more_bets), tuple(others))


def evolve(s: State, event: e.AnyEvent) -> State:
    """The commonest events come first. In a draw the top card leaves the shoe: were the event's card another,
    `check` would find one card twice."""
    match event:
        case e.PlayerDrew():
            at, card = event.seat - 1, event.card
            place = s.seats[at]
            hand = place.hands[event.hand]
            total, soft = count(cards := (*hand.cards, card))
            hands = replaced(place.hands, event.hand, replace(hand, cards=cards, total=total, soft=soft))
            seats = replaced(s.seats, at, replace(place, hands=hands))
            return replace(s, seats=seats, shoe=s.shoe[1:], first=still_to_come(s.first, card))
        case e.DealerDrew():
            card = event.card
            return replace(s, dealer=(*s.dealer, card), shoe=s.shoe[1:], first=still_to_come(s.first, card))
        case e.HoleDealt():
            return replace(s, hole=event.card, shoe=s.shoe[1:], first=still_to_come(s.first, event.card))
        case e.HandSettled():
            place, i, net = s.at(event.seat), event.hand, event.net
            hands = _hands(place, i, outcome=event.outcome, net=net)
            chips = place.chips + place.hands[i].bet + net
            return _changed(s, event.seat, chips=chips, won=place.won + net, hands=hands)
        case e.RoundBegan(round=number):
            # At `banker` the cards come before the bet.
            hands = (Hand(),) if s.rules.banker else ()
            seats = tuple(
                [Place(each.chips, each.bought, each.won, each.last_bets, hands) for each in s.seats]
            )
            piles = s.shoe, s.discards + s.face_up, s.first
            return State(s.rules, s.players, s.seed, number, seats, *piles, "dealing" if hands else "betting")
        case e.BetPlaced():
            seat, stakes = event.seat, event.stakes
            place = s.at(seat)
            spots = tuple([Hand(bet=bet, spot=spot) for spot, bet in enumerate(stakes)])
            hands = _hands(place, 0, bet=stakes[0]) if s.rules.banker else spots
            return _closed(_changed(s, seat, chips=place.chips - sum(stakes), last_bets=stakes, hands=hands))
        case e.TurnCame():
            return _turned(s, "playing", event.seat, event.hand)
        case e.Stood():
            return _changed(s, event.seat, hands=_hands(s.at(event.seat), event.hand, stood=True))
        case e.HoleShown():
            return replace(s, dealer=(*s.dealer, event.card), hole=None)
        case e.RoundEnded():
            return replace(s, phase="between")
        case e.Peeked():
            return replace(s, peeked=True)
        case e.Doubled(hand=i, seat=seat):
            place, bet = s.at(seat), s.at(seat).hands[i].bet
            return _changed(
                s, seat, chips=place.chips - bet, hands=_hands(place, i, bet=2 * bet, doubled=True)
            )
        case e.PairSplit(hand=i, seat=seat):
            place, pair = s.at(seat), s.at(seat).hands[i]
            left, right = (
                Hand((card,), *count((card,)), pair.bet, split=True, spot=pair.spot) for card in pair.cards
            )
            hands = (*place.hands[:i], replace(left, insured=pair.insured), right, *place.hands[i + 1 :])
            return _changed(s, seat, chips=place.chips - pair.bet, hands=hands)
        case e.InsuranceOffered(hand=i, seat=seat):
            return _turned(s, "insurance", seat, i)
        case e.InsuranceAnswered(stake=stake, hand=i, seat=seat):
            place = s.at(seat)
            chips, hands = place.chips - stake, _hands(place, i, insured=bool(stake))
            insured = _changed(s, seat, chips=chips, insurance=place.insurance + stake, hands=hands, active=0)
            return replace(insured, phase="dealing")
        case e.InsuranceSettled(net=net, seat=seat):
            place = s.at(seat)
            chips = place.chips + place.insurance + net
            return _changed(s, seat, chips=chips, won=place.won + net, insurance_net=net)
        case e.Shuffled(shoe=shoe):
            return replace(s, shoe=unpile(shoe), discards=(), hole_known=s.hole is not None)
        case e.SatOut(seat=seat):
            return _closed(_changed(s, seat, sat_out=True))
        case e.Restarted(chips=chips, seat=seat):
            place = s.at(seat)
            return _changed(s, seat, chips=Decimal(chips), bought=place.bought + chips - place.chips)
        case e.Renamed(seat=seat, name=name):
            return replace(s, players=replaced(s.players, seat - 1, replace(s.players[seat - 1], name=name)))
        case e.SatDown(seat=seat, player=player, chips=chips):
            discards = (*s.discards, *(card for hand in s.at(seat).hands for card in hand.cards))
            seats = replaced(s.seats, seat - 1, Place.fresh(chips))
            return replace(s, players=replaced(s.players, seat - 1, player), seats=seats, discards=discards)
        case e.CardsRanOut():
            return replace(s, called_off=True)
        case _:
            assert_never(event)


def _changed(s: State, seat: Seat, **changes: Any) -> State:
    return replace(s, seats=replaced(s.seats, seat - 1, replace(s.seats[seat - 1], **changes)))


def _hands(place: Place, i: int, **changes: Any) -> tuple[Hand, ...]:
    return replaced(place.hands, i, replace(place.hands[i], **changes))


def _turned(s: State, phase: Phase, seat: Seat, i: int) -> State:
    return replace(s if s.at(seat).active == i else _changed(s, seat, active=i), phase=phase, turn=seat)


def _closed(s: State) -> State:
    """The betting ends with the last seat's word."""
    for place in s.seats:
        if place.undecided:
            return s
    return replace(s, phase="dealing")
