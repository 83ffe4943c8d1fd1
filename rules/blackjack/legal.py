"""Which moves are open, and why one is not."""

from decimal import Decimal

from rules.blackjack.hands import Hand
from rules.blackjack.house_rules import DOUBLE_ON, Rules
from rules.blackjack.moves import (
    Bet,
    Deal,
    Decline,
    Double,
    Hit,
    Insure,
    Rename,
    Reseat,
    Restart,
    SitOut,
    Split,
    Stand,
    Surrender,
)
from rules.blackjack.place import Place
from rules.blackjack.state import State
from rules.game import HUMAN, Seat
from rules.moves import Choice, Legal, Move, choice
from rules.refusal import Refusal

#: The bot that may take over a person's seat.
STAND_IN = "basic"


class Bets(Choice, frozen=True):
    """Its one range is that of each spot. There may be so many `spots`, with so many `chips` on them all."""

    spots: int = 1
    chips: int = 0

    def __contains__(self, move: Move) -> bool:
        if not isinstance(move, Bet):
            return False
        stakes = move.stakes
        for stake in stakes:
            if type(stake) is not int or stake not in self.ranges[0]:
                return False
        return len(stakes) <= self.spots and sum(stakes) <= self.chips


def to_move(s: State) -> tuple[Seat, ...]:
    """People bet first, in any order, and then the bots, one by one. With no chips there is `restart`."""
    if len(s.seats) == 1 or s.phase not in ("between", "betting"):
        return (s.turn,)
    seats = [seat for seat, place in enumerate(s.seats, 1) if s.phase == "between" or place.undecided]
    return s.people_among(seats) or (seats[0],)


def legal(s: State, seat: Seat) -> Legal:
    if seat not in to_move(s):
        return ()
    place, rules = s.seats[seat - 1], s.rules
    if s.phase == "playing":
        hand = place.hands[place.active]
        return hand_moves(rules, hand, place.hands_on(hand.spot), place.chips)
    if s.phase == "insurance":
        return (Insure(), Decline())
    others, chips = _in_company(s, seat) if len(s.seats) > 1 else (), int(place.chips)
    if chips < rules.min_bet:
        return (Restart(), *others)
    if s.phase == "between" and rules.banker:
        return (Deal(),)
    limits = range(rules.min_bet, min(chips, rules.max_bet) + 1)
    return (Bets(Bet, (limits,), (), rules.spots(len(s.seats)), chips), *others)


def _in_company(s: State, seat: Seat) -> Legal:
    """Alone, there would be no round to sit out, and nobody to be told apart from."""
    if not (s.number and s.players[seat - 1].human):
        return (SitOut(),)
    people = s.people_among(range(1, len(s.seats) + 1))
    changes = tuple(
        Reseat(other, player)
        for other, place in enumerate(s.seats, 1)
        for player in (HUMAN, STAND_IN)
        # A table keeps at least one person.
        if (s.phase == "between" or place.undecided) and (player == HUMAN or people != (other,))
    )
    return (SitOut(), Choice(Rename), Choice(Reseat, among=changes))


def hand_moves(rules: Rules, hand: Hand, hands: int, chips: Decimal) -> tuple[Move, ...]:
    """The moves for a hand that is one of `hands`, with `chips` to spare."""
    if not rules.casino or len(hand.cards) > 2:
        return (Hit(), Stand())
    affordable = chips >= hand.bet
    may_split = affordable and hand.pair and hands < rules.split_hands
    if hand.split_ace:
        return (Stand(), Split()) if may_split and rules.resplit_aces else (Stand(),)
    moves: list[Move] = [Hit(), Stand()]
    if affordable and hand.total in DOUBLE_ON[rules.double] and (rules.double_after_split or not hand.split):
        moves.append(Double())
    if may_split:
        moves.append(Split())
    if rules.surrender and not hand.split:
        moves.append(Surrender())
    return tuple(moves)


def why_not(s: State, seat: Seat, move: Move) -> Refusal:
    if isinstance(move, Bet) and isinstance(bets := choice(legal(s, seat), Bet), Bets):
        return _why_not_this_bet(bets, move.stakes)
    if not _offered(s.rules, move):
        return Refusal("not-at-this-table")
    if move == SitOut() and len(s.seats) == 1:
        return Refusal("sitting-alone")
    if seat == s.turn and isinstance(move, Hit | Stand | Double | Split | Surrender):
        if s.phase == "insurance":
            return Refusal("insurance-first")
        if s.phase == "playing":
            return _why_not_this_hand(s, s.at(seat), move)
    return Refusal("not-now", (move.verb,))


def _why_not_this_bet(bets: Bets, stakes: tuple[int, ...]) -> Refusal:
    (limits,) = bets.ranges
    if len(stakes) > bets.spots:
        return Refusal("one-spot") if bets.spots == 1 else Refusal("most-spots", (bets.spots,))
    if all(stake in limits for stake in stakes) and sum(stakes) > bets.chips:
        return Refusal("bets-above-chips", (sum(stakes), bets.chips))
    return Refusal("bet-out-of-range", (limits[0], limits[-1]))


def _offered(rules: Rules, move: Move) -> bool:
    """Whether a move is ever open at this table."""
    match move:
        case Deal():
            return rules.banker
        case Surrender():
            return rules.surrender
        case Double() | Split() | Insure() | Decline():
            return rules.casino
    return True


def _why_not_this_hand(s: State, place: Place, move: Move) -> Refusal:
    hand = place.hands[place.active]
    if move in hand_moves(s.rules, hand, place.hands_on(hand.spot), Decimal(hand.bet)):
        return Refusal("not-enough-chips", (hand.bet,))
    if hand.split_ace:
        return Refusal("split-ace")
    if len(hand.cards) > 2:
        return Refusal("two-cards-only")
    if move == Split():
        return Refusal("most-hands", (s.rules.split_hands,)) if hand.pair else Refusal("no-pair")
    if move == Double() and hand.total not in DOUBLE_ON[s.rules.double]:
        return Refusal("double-totals", (s.rules.double,))
    return Refusal("not-after-split")
