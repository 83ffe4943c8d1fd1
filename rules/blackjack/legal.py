"""Which moves are open, and why one is not."""

from decimal import Decimal

from rules.blackjack.hands import Hand
from rules.blackjack.house import DOUBLE_ON, Rules
from rules.blackjack.moves import Bet, Deal, Decline, Double, Hit, Insure, Restart, Split, Stand, Surrender
from rules.blackjack.state import State
from rules.game import Seat
from rules.moves import Choice, Legal, Move, choice
from rules.refusal import Refusal


def to_move(s: State) -> tuple[Seat, ...]:
    """Always the one player: even with no chips there is `restart`."""
    return (1,)


def legal(s: State, seat: Seat) -> Legal:
    if seat != 1:
        return ()
    if s.phase == "playing":
        return hand_moves(s.rules, s.hands[s.active], len(s.hands), s.chips)
    if s.phase == "insurance":
        return (Insure(), Decline())
    if s.chips < 1:
        return (Restart(),)
    if s.phase == "between" and s.rules.banker:
        return (Deal(),)
    return (Choice(Bet, (range(1, min(int(s.chips), s.rules.max_bet) + 1),)),)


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
    if isinstance(move, Bet) and (bets := choice(legal(s, seat), Bet)):
        return Refusal("bet-out-of-range", (bets.ranges[0][0], bets.ranges[0][-1]))
    if s.phase == "playing" and seat == 1:
        hand = s.hands[s.active]
        if move in hand_moves(s.rules, hand, len(s.hands), Decimal(hand.bet)):
            return Refusal("not-enough-chips", (hand.bet,))
    return Refusal("not-now", (move.verb,))
