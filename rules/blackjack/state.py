"""The state of a table, and how each event changes it."""

from collections import Counter
from decimal import Decimal
from typing import Any, Literal, assert_never

from msgspec.structs import replace

from rules import game
from rules.blackjack import events as e
from rules.blackjack.hands import Hand, count
from rules.blackjack.house_rules import Rules
from rules.cards import DECK, Card, Cards, pile, still_to_come, unpile
from rules.tuples import replaced

Phase = Literal["between", "dealing", "insurance", "playing"]
ZERO = Decimal(0)
# Far within the digits that Decimal adds exactly.
MOST_AMOUNT = 10**15


class State(game.State, frozen=True):
    rules: Rules
    # In front of the player: stakes on the table are not counted.
    chips: Decimal
    bought: Decimal
    won: Decimal
    last_bet: int
    shoe: Cards
    discards: Cards
    first: Cards
    # The round in play, or the last one, which stays on the table until the next begins.
    phase: Phase = "between"
    hands: tuple[Hand, ...] = ()
    active: int = 0
    dealer: Cards = ()
    hole: Card | None = None
    peeked: bool = False
    insurance: Decimal = ZERO
    insurance_net: Decimal | None = None
    # Whether the shoe ran out while the hole card lay on the table, as the only card not yet seen.
    hole_known: bool = False

    @property
    def face_up(self) -> Cards:
        return (*(card for hand in self.hands for card in hand.cards), *self.dealer)

    @property
    def shuffle_due(self) -> bool:
        """Whether the cut card has come out, so that the next round starts with a shuffle."""
        size = len(DECK) * self.rules.decks
        dealt = size - len(self.shoe)
        return dealt > 0 and dealt >= self.rules.penetration * size


def restore(o: e.Opened) -> State:
    piles = unpile(o.shoe), unpile(o.discards), unpile(o.first)
    return State(o.rules, o.players, o.seed, o.round, o.chips, o.bought, o.won, o.last_bet, *piles)


def snapshot(s: State) -> e.Opened | None:
    if s.phase != "between":
        return None
    piles = pile(s.shoe), pile(s.discards + s.face_up), pile(s.first)
    return e.Opened(s.rules, s.players, s.seed, s.number, s.chips, s.bought, s.won, s.last_bet, *piles)


def evolve(s: State, event: e.AnyEvent) -> State:
    match event:
        case e.PlayerDrew(hand=i, card=card):
            cards = (*s.hands[i].cards, card)
            total, soft = count(cards)
            return _drawn(s, card, hands=_hands(s, i, cards=cards, total=total, soft=soft))
        case e.DealerDrew(card=card):
            return _drawn(s, card, dealer=(*s.dealer, card))
        case e.HoleDealt(card=hole):
            return _drawn(s, hole, hole=hole)
        case e.RoundBegan(round=number):
            lasting = s.chips, s.bought, s.won, s.last_bet, s.shoe, s.discards + s.face_up, s.first
            return State(s.rules, s.players, s.seed, number, *lasting, phase="dealing", hands=(Hand(),))
        case e.BetPlaced(chips=bet):
            return replace(s, chips=s.chips - bet, last_bet=bet, hands=_hands(s, 0, bet=bet))
        case e.TurnCame(hand=i):
            return replace(s, phase="playing", active=i)
        case e.Stood(hand=i):
            return replace(s, hands=_hands(s, i, stood=True))
        case e.HoleShown(card=card):
            return replace(s, dealer=(*s.dealer, card), hole=None)
        case e.HandSettled(hand=i, outcome=outcome, net=net):
            hands = _hands(s, i, outcome=outcome, net=net)
            return replace(s, chips=s.chips + s.hands[i].bet + net, won=s.won + net, hands=hands)
        case e.RoundEnded():
            return replace(s, phase="between")
        case e.Peeked():
            return replace(s, peeked=True)
        case e.Doubled(hand=i):
            bet = s.hands[i].bet
            return replace(s, chips=s.chips - bet, hands=_hands(s, i, bet=2 * bet, doubled=True))
        case e.PairSplit(hand=i):
            pair = s.hands[i]
            halves = (Hand((card,), *count((card,)), bet=pair.bet, split=True) for card in pair.cards)
            return replace(s, chips=s.chips - pair.bet, hands=(*s.hands[:i], *halves, *s.hands[i + 1 :]))
        case e.InsuranceOffered():
            return replace(s, phase="insurance")
        case e.InsuranceAnswered(stake=stake):
            return replace(s, phase="dealing", chips=s.chips - stake, insurance=stake)
        case e.InsuranceSettled(net=net):
            return replace(s, chips=s.chips + s.insurance + net, won=s.won + net, insurance_net=net)
        case e.Shuffled(shoe=shoe):
            return replace(s, shoe=unpile(shoe), discards=(), hole_known=s.hole is not None)
        case e.Restarted(chips=chips):
            return replace(s, chips=Decimal(chips), bought=s.bought + chips - s.chips)
        case _:
            assert_never(event)


def _hands(s: State, i: int, **changes: Any) -> tuple[Hand, ...]:
    return replaced(s.hands, i, replace(s.hands[i], **changes))


def _drawn(s: State, card: Card | None, **changes: Any) -> State:
    """The top card leaves the shoe. Were `card` another, `check` would find one card twice."""
    return replace(s, shoe=s.shoe[1:], first=still_to_come(s.first, card), **changes)


def check(s: State) -> game.Fault | None:
    cards = Counter((*s.shoe, *s.discards, *s.face_up, *filter(None, [s.hole])))
    if cards != dict.fromkeys(DECK, s.rules.decks) or (s.first and Counter(s.first) - cards):
        return "cards"
    staked = sum(hand.bet for hand in s.hands if hand.outcome is None)
    insured = s.insurance if s.insurance_net is None else ZERO
    if not all(map(_is_an_amount, (s.chips, s.bought, s.won))) or s.chips < 0:
        return "chips"
    if s.chips + staked + insured != s.bought + s.won:
        return "chips"
    if s.phase == "between":
        possible = not staked and not insured and s.hole is None
    else:
        possible = s.active < len(s.hands) and _awaits_a_move(s, s.hands[s.active])
    return None if possible and len(s.hands) <= s.rules.split_hands else "position"


def _is_an_amount(chips: Decimal) -> bool:
    """Whole tenths, plainly written."""
    return chips.as_tuple().exponent in (0, -1) and chips.copy_abs() < MOST_AMOUNT


def _awaits_a_move(s: State, hand: Hand) -> bool:
    if len(s.dealer) != 1 or (s.hole is not None) != s.rules.peek:
        return False
    if s.phase == "playing":
        return len(hand.cards) >= 2 and hand.bet > 0 and hand.total < 21 and hand.outcome is None
    if s.phase == "insurance":
        return len(hand.cards) == 2 and hand.bet > 0 and s.rules.casino
    # Only at `banker` does a move end with the cards dealt and the bet still to come.
    return len(hand.cards) == 2 and hand.bet == 0 and s.rules.banker
